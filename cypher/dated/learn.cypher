// Store happens-before edges, each [earlier, later, score, reply, cases, event]. Its source is that of its latest case.
// A verb records where its edges lead, so that one which a user deletes is missed. A verb with a particle has no node.
UNWIND $edges AS edge
MATCH (a:Verb {name: edge[0]}), (b:Verb {name: edge[1]})
MATCH (e)-[:STATED_IN]->()<-[:HAS_SENTENCE]-(d:Document) WHERE elementId(e) = edge[5]
CREATE (a)-[:HAPPENS_BEFORE {learned: true, source: d.source, score: edge[2], reply: edge[3], cases: edge[4]}]->(b)
WITH a, b ORDER BY b.name
WITH a, collect(b.name) AS names
SET a.learned = coalesce(a.learned, []) + names
