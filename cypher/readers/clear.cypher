// Remove what was learned of the reader $name's graph M, and leave what a user changed or added. An attribute of a
// kind in $read is edited when it, or an association of it, is not as learned, with the weight that the counts give.
MATCH (reader:Reader {name: $name})
WITH reader, COLLECT {
  MATCH (reader)-[:HAS]->(a:Attribute) WHERE a.kind IN $read AND (
    a.count IS NULL OR a.name <> head(a.learned)
    OR any(name IN tail(a.learned) WHERE NOT EXISTS { (a)-[:ASSOCIATED]-({name: name}) })
    OR EXISTS {
      MATCH (a)-[r:ASSOCIATED]-(b)
      WITH r, toFloatOrNull(r.together) AS together, toFloatOrNull(a.count) + toFloatOrNull(b.count) AS counts
      WHERE size(keys(r)) > 2
        OR NOT coalesce(abs(toFloatOrNull(r.jaccard) - together / (counts - together)) < 1e-9, false)
    }
  )
  RETURN a
} AS edited
CALL (reader, edited) {
  MATCH (reader)-[:HAS]->(a:Attribute) WHERE a.kind IN $read AND NOT a IN edited
  REMOVE a.learned
  WITH a
  MATCH (a)-[r:ASSOCIATED]-()
  DELETE r
}
CALL (reader, edited) {
  MATCH (reader)-[:HAS]->(a:Attribute)
  WHERE NOT a IN edited AND size(labels(a)) = 1 AND size(keys(a)) <= 3 AND COUNT { (a)--() } = 1
  DETACH DELETE a
}
RETURN [a IN edited | [a.kind, a.name]] AS edited
