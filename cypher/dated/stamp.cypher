// What changes when dated events or the joins of names do; and what is kept as $key.
// The checksum is a sum over events and their edges, of which dated/reports gives each document's share.
CALL () {
  MATCH (e:Event) WHERE e.date IS :: DATE NOT NULL AND coalesce(e.modality, 'actual') = 'actual' AND NOT coalesce(e.negated, false)
  RETURN sum((id(e) + 1) * (e.date.year * 367 + e.date.ordinalDay) % 1000003) AS part
  UNION ALL MATCH (e)-[:VERB]->(end) RETURN sum((id(e) + size('VERB')) * (id(end) + 1) % 1000003) AS part
  UNION ALL MATCH (e)-[:SUBJECT]->(end) RETURN sum((id(e) + size('SUBJECT')) * (id(end) + 1) % 1000003) AS part
  UNION ALL MATCH (e)-[:OBJECT]->(end) RETURN sum((id(e) + size('OBJECT')) * (id(end) + 1) % 1000003) AS part
  UNION ALL MATCH (e)-[:ROLE]->(end) RETURN sum((id(e) + size('ROLE')) * (id(end) + 1) % 1000003) AS part
}
WITH sum(part) AS checksum
RETURN checksum,
  [toString(COUNT { ()-[:SAME_AS]->() })] + COLLECT { MATCH (d:Declaration) RETURN d.name ORDER BY d.key } AS joins,
  head(COLLECT { MATCH (h:History:Cache {key: $key}) RETURN h.stamp }) AS kept
