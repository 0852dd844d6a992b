"""DANI's short-term graph B: one story's things and facts, the operations that change them, and path queries.

Nothing here knows a language. A reader turns sentences into `operations`, and questions into the queries of
`places`, `holdings`, `relations` and `classes`. A query returns `Found`, or None for "unknown".
"""
