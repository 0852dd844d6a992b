// A reader's strongest associations, and how many it has in all.
MATCH (reader:Reader {name: $reader})
RETURN COUNT { (reader)-[:HAS]->(:Attribute)-[:ASSOCIATED]->() } AS total,
  COLLECT {
    MATCH (reader)-[:HAS]->(a:Attribute)-[r:ASSOCIATED]->(b:Attribute)
    RETURN [elementId(a), a.name, a.count, elementId(b), b.name, b.count, r.together, coalesce(r.jaccard, 0.0)]
    ORDER BY coalesce(r.jaccard, 0.0) * log(2 + coalesce(r.together, 0)) DESC, a.name, b.name LIMIT $limit
  } AS pairs
