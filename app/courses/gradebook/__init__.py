"""Reading, adjusting and exporting grades."""
