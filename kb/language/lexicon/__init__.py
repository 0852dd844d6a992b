"""Word classes and what words mean. Nothing else reads WordNet or VerbNet."""
