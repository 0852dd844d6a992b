"""The English reader of stories.

A statement passes through `syntax`, `reference` and `effects`; a question through `syntax.chunks` and `asking`.
"""
