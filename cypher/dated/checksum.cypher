// A sum over the dates of facts and the ends of events' edges, of which dated/reports gives each document's share.
CALL () {
  MATCH (e:Event) WHERE e.date IS :: DATE NOT NULL AND coalesce(e.modality, 'actual') = 'actual' AND NOT coalesce(e.negated, false)
  RETURN sum((id(e) + 1) * (e.date.year * 367 + e.date.ordinalDay) % 1000003) AS part
  UNION ALL MATCH (e)-[:VERB]->(end) RETURN sum((id(e) + size('VERB')) * (id(end) + 1) % 1000003) AS part
  UNION ALL MATCH (e)-[:SUBJECT]->(end) RETURN sum((id(e) + size('SUBJECT')) * (id(end) + 1) % 1000003) AS part
  UNION ALL MATCH (e)-[:OBJECT]->(end) RETURN sum((id(e) + size('OBJECT')) * (id(end) + 1) % 1000003) AS part
  UNION ALL MATCH (e)-[:ROLE]->(end) RETURN sum((id(e) + size('ROLE')) * (id(end) + 1) % 1000003) AS part
}
RETURN sum(part) AS checksum
