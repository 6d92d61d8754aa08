"""Describes how a wrong value differs from the expected one: in which part, where, and by what relation."""
