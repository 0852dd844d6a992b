// A transaction that reads nothing, for the sake of its bookmark.
RETURN 0 AS nothing
