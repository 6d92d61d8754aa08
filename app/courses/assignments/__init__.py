"""Making and changing assignments."""
