"""Reads each tool's kind of notebook as a worksheet."""
