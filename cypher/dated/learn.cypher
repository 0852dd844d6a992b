// Store happens-before edges, each [earlier, later, score, reply, cases, event]. Its source is that of its latest case.
UNWIND $edges AS edge
MATCH (a:Verb {name: edge[0]}), (b:Verb {name: edge[1]})
MATCH (e)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(d:Document) WHERE elementId(e) = edge[5]
CREATE (a)-[:HAPPENS_BEFORE {learned: true, source: d.source, score: edge[2], reply: edge[3], cases: edge[4]}]->(b)
RETURN collect([a.name, b.name]) AS pairs
