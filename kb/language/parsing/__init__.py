"""The machinery behind `kb.language.parser`: words, segments, and the pipelines that tag and link them."""
