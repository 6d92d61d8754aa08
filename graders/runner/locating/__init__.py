"""The sandbox's side of fault localisation: parses a submission, and runs variations of it. See `graders.locate`."""
