"""What a running case does next, and how long it has left, from the cases of an event log."""
