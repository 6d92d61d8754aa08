"""Writing and publishing exercises in the browser."""
