"""Grading a course's submissions again after an exercise is mended."""
