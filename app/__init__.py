"""The web app and the command line. Imports `graders`, never the reverse."""
