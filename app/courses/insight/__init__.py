"""What a class finds hard."""
