// For each attached node, the nodes of the new reading of its document that could be it, likeliest first.
UNWIND $attached AS row
MATCH (old) WHERE elementId(old) = row.id
MATCH (d:Document {key: row.key})
WITH row, old, d, COLLECT {
  CALL (d, row) {
    WITH d WHERE row.text IS NULL RETURN d AS n
    UNION ALL MATCH (d)-[:HAS_SENTENCE|HAS_PASSAGE]->(n {name: row.text}) WHERE row.verb IS NULL RETURN n
    UNION ALL MATCH (d)-[:HAS_SENTENCE]->({name: row.text})<-[:STATED_IN]-(n)-[:VERB]->({name: row.verb}) RETURN n
  }
  RETURN elementId(n)
  ORDER BY n.name = row.name DESC, n.start = row.start DESC, abs(n.position - old.position)
} AS candidates
RETURN row.id AS id, candidates
