"""Assembles the features into a running site."""
