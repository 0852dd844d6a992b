"""From scenes to world operations."""
