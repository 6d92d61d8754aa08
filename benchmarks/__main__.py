"""python -m benchmarks [NAME...]"""

import sys

from benchmarks import course, derived, faults, imports, locks, paths, pytorch, rush, slips, soak, speed

_MODULES = (speed, pytorch, paths, course, rush, locks, faults, slips, derived, imports, soak)
SUITES = {module.__name__.rpartition(".")[2]: module.main for module in _MODULES}
SUITES["regrade"] = course.regrade

names = sys.argv[1:] or ["speed"]
if unknown := set(names) - SUITES.keys():
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(SUITES)}.")
for name in names:
    print(f"\n== {name}", flush=True)
    SUITES[name]()
