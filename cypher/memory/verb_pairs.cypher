// What these verbs happen before.
UNWIND $names AS name
MATCH (a:Verb {name: name})-[r:HAPPENS_BEFORE]->(b:Verb) WHERE r.learned IS NULL AND ($sources IS NULL OR r.source IN $sources)
RETURN name AS left, b.name AS right, 1 AS hops, count(*) AS cases, false AS held,
  [elementId(a), elementId(b)] AS nodes
