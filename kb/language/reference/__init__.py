"""Whom a name, a pronoun or a description stands for."""
