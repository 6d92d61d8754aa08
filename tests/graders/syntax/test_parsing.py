"""Parsing in several threads at once."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor

from graders.syntax.parsing import parse_module


def test_threads_that_switch_in_the_middle_of_a_parse_do_not_clash():
    def switch(*_):
        time.sleep(0.001)

    def parse_at_depth(depth):
        return parse_at_depth(depth - 1) if depth else len(parse_module("x = [[1, 2], f(3)]\n" * 200).body)

    threshold = gc.get_threshold()
    gc.set_threshold(500, 10**6, 10**6)
    gc.callbacks.append(switch)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(parse_at_depth, range(24))) == {200}
    finally:
        gc.callbacks.remove(switch)
        gc.set_threshold(*threshold)
