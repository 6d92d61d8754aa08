"""Turns what a run showed into sentences for the learner."""
