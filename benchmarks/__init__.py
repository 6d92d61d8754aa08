"""Measurements and long fault runs. See docs/performance.md."""
