"""Runs a program inside a locked fork.

This code shares its process with the program, so the decider trusts nothing that it reports.
"""

import sys  # TRANSITION

from graders.syntax import names, slicing  # TRANSITION

sys.modules.update({"graders.runner.names": names, "graders.runner.slicing": slicing})  # TRANSITION
