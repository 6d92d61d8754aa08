"""What passes between a platform and this tool. Nothing here knows of courses."""
