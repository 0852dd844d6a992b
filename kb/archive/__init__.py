"""Questions on the archive."""

from kb.archive.answering import ask_archive

__all__ = ["ask_archive"]
