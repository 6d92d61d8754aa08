"""The third stage: runs a submission on the cases, in the order that keeps hidden inputs hidden."""
