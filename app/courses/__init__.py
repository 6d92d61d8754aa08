"""Courses: people, assignments, grades, regrading and insight."""
