"""python -m benchmarks [NAME...]"""

import sys

from benchmarks import course, faults, paths, rush, slips, soak, speed

SUITES = {
    module.__name__.rpartition(".")[2]: module.main for module in (speed, paths, course, rush, faults, slips, soak)
}
SUITES["regrade"] = course.regrade

names = sys.argv[1:] or ["speed"]
if unknown := set(names) - SUITES.keys():
    sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(SUITES)}.")
for name in names:
    print(f"\n== {name}", flush=True)
    SUITES[name]()
