"""The fourth stage: decides whether each result is right, and gives the verdict."""
