// The sentences in scope that are among the nodes $ids, or state an event that is.
UNWIND $ids AS id
MATCH (n) WHERE elementId(n) = id
MATCH (n)-[:STATED_IN*0..1]->(s)<-[:HAS_SENTENCE|HAS_PASSAGE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
RETURN DISTINCT elementId(s) AS id, s.name AS text, coalesce(s.position, -1) AS position,
  elementId(d) AS node, properties(d) AS document
