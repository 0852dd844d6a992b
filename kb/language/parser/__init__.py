"""spaCy's parser, and a faster way to run its default model."""
