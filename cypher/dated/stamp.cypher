// What changes when the joins of names do; and the stamp of what is kept as $key.
RETURN [toString(COUNT { ()-[:SAME_AS]->() })] + COLLECT { MATCH (d:Declaration) RETURN d.name ORDER BY d.key } AS joins,
  head(COLLECT { MATCH (h:History:Cache {key: $key}) RETURN h.stamp }) AS kept
