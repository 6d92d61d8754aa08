"""The routes: those that a platform calls, and those that its people see."""
