"""When grading has to wait."""


class Postponed(Exception):
    """No verdict can be had just now. A stored submission stays queued, and is tried again."""
