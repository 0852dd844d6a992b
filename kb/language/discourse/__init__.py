"""The rules behind `kb.language.extractor`: what takes the whole document to read."""
