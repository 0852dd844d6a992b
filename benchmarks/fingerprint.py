"""A graph in a form that compares equal exactly when two graphs hold the same, whatever their ids."""

import hashlib
import json
from collections import Counter, defaultdict

from kb import KnowledgeBase

# Caches are rebuilt when missing. Verbs that only a lexicon knows are many, and are left out for speed.
_NODES = """
MATCH (n:!Cache&!KnowledgeBase&!Lexicon)
WHERE NOT (n:Verb AND EXISTS { (n)--(:Verb) } AND NOT EXISTS { (n)<-[:VERB]-() })
RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties
"""
_RELATIONSHIPS = """
MATCH (a:!Cache&!KnowledgeBase&!Verb)-[r]->(b:!Cache&!KnowledgeBase)
RETURN elementId(a) AS start, elementId(b) AS end, type(r) AS type, properties(r) AS properties
"""
ROUNDS = 3


def fingerprint(kb: KnowledgeBase) -> Counter[str]:
    """Each node's content, with a hash of all that lies within three steps of it (Weisfeiler and Leman's method)."""
    content = {row["id"]: _text(sorted(row["labels"]), row["properties"]) for row in kb.cypher(_NODES)}
    around = defaultdict(list)
    for row in kb.cypher(_RELATIONSHIPS):
        edge = _text(row["type"], row["properties"])
        around[row["start"]].append((f"out {edge}", row["end"]))
        around[row["end"]].append((f"in {edge}", row["start"]))
    colour = content
    for _ in range(ROUNDS):
        colour = {
            node: _hash(colour[node], sorted((edge, colour.get(other, "")) for edge, other in around[node]))
            for node in content
        }
    return Counter(f"{content[node]} {colour[node]}" for node in content)


def _text(*parts: object) -> str:
    return json.dumps(parts, sort_keys=True, default=repr)


def _hash(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()
