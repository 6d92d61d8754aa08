"""Writing exercises: new files, imports, the review, and the studio."""
