"""Walking the graph: what it holds, and the page of a name, verb, occurrence, document or log."""
