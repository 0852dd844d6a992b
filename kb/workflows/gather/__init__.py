"""Listing what the archive holds of a name or a verb."""
