// One step of a path: from the entities with $keys, through an event in scope whose verb is not $idle, to the proper
// names that have a part in it or share its verb as subjects. Names with over $most mentions are left out, unless they
// are $goals. A link costs least between the subject and object of a fact, or the subjects of a $mutual verb, and
// most by one of the prepositions in $places. Partners are sifted first, since most of a hub's events lead to none.
UNWIND $keys AS key
MATCH (a:Entity {key: key})
CALL (a) {
  MATCH (a)<-[r:SUBJECT|OBJECT|ROLE]-(e)-[q:SUBJECT|OBJECT|ROLE]->(b) WHERE b <> a
  RETURN b, e, r, q
  UNION ALL
  MATCH (a)<-[r:SUBJECT]-(e)-[:NEXT]-(twin) WHERE twin.start = e.start
  MATCH (e)-[:STATED_IN]->()<-[:STATED_IN]-(twin)-[:SUBJECT]->(b) WHERE b <> a
  RETURN b, e, r, null AS q
}
WITH key, b, collect([e, r, q]) AS shared WHERE b.named
WITH key, b, shared, COUNT { (b)<-[:SUBJECT]-() } + COUNT { (b)<-[:OBJECT]-() } + COUNT { (b)<-[:ROLE]-() } AS mentions
WHERE mentions <= $most OR b.key IN $goals
UNWIND shared AS row
WITH key, b, mentions, row[0] AS e, row[1] AS r, row[2] AS q
MATCH (e)-[:VERB]->(v) WHERE NOT v.name IN $idle
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH key, b, mentions, count(DISTINCT s.name) AS sentences, min(
  CASE WHEN q IS NULL THEN CASE WHEN v.name IN $mutual THEN 1.0 ELSE 2.0 END
  ELSE reduce(cost = 1.0, role IN [r.role, q.role] |
    cost + CASE WHEN role IS NULL THEN 0 WHEN role IN $places THEN 1 ELSE 0.3 END
  ) + CASE WHEN r.role IS NULL OR q.role IS NULL THEN 0 ELSE 1 END END
  + CASE WHEN e.negated THEN 2 WHEN e.modality = 'actual' THEN 0 WHEN e.modality = 'planned' THEN 0.7 ELSE 2 END
) AS cost
RETURN collect([key, b.key, b.name, mentions, cost, sentences]) AS links
