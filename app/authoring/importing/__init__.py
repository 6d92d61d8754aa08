"""Turns Deep-ML questions and nbgrader and Otter notebooks into exercise files."""
