"""Who does what to whom next, from the dated events of tables and of text."""
