"""Running a site: logs, metrics, backups and background chores."""
