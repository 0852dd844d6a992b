"""The rules behind `kb.language.clauses`: what can be read from one sentence alone."""
