"""Fault localisation: finds the place in a wrong submission that is at fault, by running variations of it.

Two kinds of variation prove something:

- A *repair* is a small edit, or a few, with which the submission gives the right value on every input (`repairs`).
- A *transplant* puts a right program's intermediate value in place of one of the submission's (`transplants`). If
  that mends it, everything after that place is right.

Both are guided by which of the submission's values a right program computes too (`survey`, `right_programs`).
There are tens of thousands of edits, so they are taken in order of likelihood (`sweep`), and most are ruled out
without a run, by the value that they give where they stand (`screening`).

There are three kinds of process. The `parser` reads the submission and never runs it, so the places and edits that it
lists can be trusted. One that tries edits holds no answers. One that tries transplants holds right programs' values on
visible inputs, and is used for nothing else: all that is kept from it is which transplant passed.
"""
