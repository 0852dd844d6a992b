"""What is read from plain text, with no parser: tokens, sentences, numbers and times."""
