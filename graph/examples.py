"""The example queries and the style sheet for Neo4j Browser."""

import cypher

FOLDER = cypher.FOLDER / "examples"
STYLE_SHEET = cypher.FOLDER / "style.grass"


def first() -> str:
    return cypher.load("examples/first_look")
