"""Where and when submissions are graded: the queue, and remote workers."""
