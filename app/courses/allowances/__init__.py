"""More time for some of a class: slip days, accommodations, extensions, and sections' own times."""
