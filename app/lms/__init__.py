"""LTI 1.3: launches from an LMS, its roster, and grades sent back to it.

LTI's words are used throughout. A platform is an LMS, a context one of its courses, a resource link an entry in that
course which opens this tool, and a line item a column of its gradebook.
"""
