// What changes when dated events or the joins of names do, from counts that Neo4j keeps ready; and what is kept as $key.
RETURN COUNT { (:Event) } + COUNT { ()-[:VERB]->() } + COUNT { ()-[:SUBJECT]->() } + COUNT { ()-[:OBJECT]->() } AS parts,
  [toString(COUNT { ()-[:SAME_AS]->() })] + COLLECT { MATCH (d:Declaration) RETURN d.name ORDER BY d.key } AS joins,
  head(COLLECT { MATCH (h:History:Cache {key: $key}) RETURN h.stamp }) AS kept
