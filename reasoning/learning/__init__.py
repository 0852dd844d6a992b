"""DANI-WS: learn to read a domain from stories, questions and answers alone. Nothing here knows a language.

`classes` finds which words can stand for each other. `search` chooses, from the `repertoire`, an operation for each
statement and a query for each question, so that the world model gives the training answers. `memory` writes those
choices and their evidence into the attribute graph M, and `reader` reads them off it. `learner` runs the whole.
`paper` is the paper's own, narrower method.
"""
