"""The exercises and tracks that a site offers."""
