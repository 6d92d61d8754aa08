"""The fork server and the walls it builds. Runs in the fork server, never in the decider."""
