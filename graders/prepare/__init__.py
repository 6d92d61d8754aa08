"""The second stage: what can be worked out from an exercise once, before any submission."""
