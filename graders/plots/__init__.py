"""An exercise's plots, as numbers for the page to draw; and a learner's own figures, as pictures."""
