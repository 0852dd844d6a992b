"""Questions about a story. They are read from their chunks and what the story has named."""
