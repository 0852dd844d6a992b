"""Failures that a user can fix. Each message names the cause and the next step, on one line."""


class KBError(Exception):
    """The base of every error that kb raises on purpose."""


class InputError(KBError):
    """A file, text or argument cannot be used."""


class LimitError(InputError):
    """An input is past one of the limits in `reasoning.limits`."""


class NotFoundError(KBError):
    """The knowledge base holds no story, reader, source or term of that name."""


class MissingDataError(KBError):
    """A download failed, an optional extra is not installed, or there is nothing to work from yet."""


class ServerError(KBError):
    """Neo4j cannot be started, reached or signed in to, or its database is not ours to use."""


class QueryError(KBError):
    """Neo4j refused a query."""
