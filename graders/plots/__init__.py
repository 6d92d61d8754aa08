"""An exercise's plots, as numbers for the page to draw."""
