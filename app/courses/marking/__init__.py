"""Marking by hand: the queue, rubrics and marks for written answers and figures, and comments on code."""
