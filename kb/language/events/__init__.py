"""A document's clauses to the events that are stored."""
