"""Every fixed limit of the grader. docs/limits.md states them for users."""

KIB = 1024
MIB = 1024 * KIB

CODE_BYTES = 64 * KIB
# A notebook's file, with its outputs. Only its code and answers count as code.
NOTEBOOK_BYTES = 30 * MIB
NOTEBOOK_CELLS = 2_000

SPEC_BYTES = 256 * KIB
SPEC_DEPTH = 20
SPEC_NODES = 20_000
SPEC_CASES = 200

# All the files of one exercise together.
FILES_BYTES = 500 * MIB
FILES_COUNT = 200

VALUE_BYTES = 32 * MIB
VALUE_DEPTH = 32
VALUE_ITEMS = 2**21
BATCH_BYTES = 128 * MIB
OUTPUT_CHARS = 10_000
PLOT_POINTS = 2_000
PLOT_CELLS = 10_000
# A learner's own figures: how many, the pixels of one side, and all their files together in Base64.
FIGURES = 8
FIGURE_SIDE = 1100
FIGURE_BYTES = 4 * MIB

# CPU time for one derived input, on which the solution runs a few thousand lines at most.
DERIVED_SECONDS = 0.1
# A whole batch of cases may use this many times the limit of one case.
BATCH_TIME_FACTOR = 5
