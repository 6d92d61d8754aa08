"""Parses Python in a process that has several threads."""

import ast
import threading

# Before Python 3.11.8, threads that build syntax trees at once share one depth counter, and fail with SystemError.
_one_at_a_time = threading.RLock()


def parse_module(source: str) -> ast.Module:
    with _one_at_a_time:
        return ast.parse(source)


def parse_expression(source: str) -> ast.Expression:
    with _one_at_a_time:
        return ast.parse(source, mode="eval")
