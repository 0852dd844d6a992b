"""The reads behind the explorer's pages and the pictures."""
