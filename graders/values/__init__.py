"""Plain values: how they cross the sandbox wall, are compared, and are shown."""
