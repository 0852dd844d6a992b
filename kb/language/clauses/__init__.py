"""A parsed sentence to its clauses: roles, voice, negation, modality, and who says so."""
