"""Ranks a course's learners in its challenges, under names that they choose."""
