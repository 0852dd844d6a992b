"""The English reader of stories.

A statement goes `units` -> `skeleton` (the parser) -> `frames` -> `scenes` (who is meant) -> world operations.
A question goes `units` -> `asking.question` -> world queries.
"""
