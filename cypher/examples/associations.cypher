// The strongest associations in each learned reader's graph M.
MATCH (reader:Reader)-[:HAS]->(a:Attribute)-[r:ASSOCIATED]->(b)
RETURN reader.name AS reader, a.name AS attribute, b.name AS associate, r.together AS together, r.jaccard AS jaccard
ORDER BY jaccard DESC, together DESC LIMIT 25
