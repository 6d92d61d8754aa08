"""Makes an assignment of an nbgrader or Otter notebook, in which the same work earns the same points."""
