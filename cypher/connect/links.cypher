// One step of a path: from the entities with $keys, through an event in scope whose verb is not $idle, to the proper
// names that have a part in it or share its verb as subjects. Names with over $most mentions are left out, unless they
// are $goals. A link costs least between the subject and object of a fact, or the subjects of a $mutual verb, and
// most by one of the prepositions in $places.
UNWIND $keys AS key
MATCH (a:Entity {key: key})<-[r:SUBJECT|OBJECT|ROLE]-(e)
MATCH (e)-[:VERB]->(v) WHERE NOT v.name IN $idle
CALL (a, r, e, v) {
  MATCH (e)-[q:SUBJECT|OBJECT|ROLE]->(b) WHERE b.named AND b <> a
  RETURN b, reduce(cost = 1.0, role IN [r.role, q.role] |
    cost + CASE WHEN role IS NULL THEN 0 WHEN role IN $places THEN 1 ELSE 0.3 END
  ) + CASE WHEN r.role IS NULL OR q.role IS NULL THEN 0 ELSE 1 END AS cost
  UNION ALL
  WITH a, r, e, v WHERE type(r) = 'SUBJECT'
  MATCH (e)-[:NEXT]-(twin) WHERE twin.start = e.start
  MATCH (e)-[:STATED_IN]->()<-[:STATED_IN]-(twin)-[:SUBJECT]->(b) WHERE b.named AND b <> a
  RETURN b, CASE WHEN v.name IN $mutual THEN 1.0 ELSE 2.0 END AS cost
}
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH key, b, count(DISTINCT s.name) AS sentences,
  min(cost + CASE WHEN e.negated THEN 2 WHEN e.modality = 'actual' THEN 0 WHEN e.modality = 'planned' THEN 0.7 ELSE 2 END) AS cost
WITH key, b, cost, sentences, COUNT { (b)<-[:SUBJECT]-() } + COUNT { (b)<-[:OBJECT]-() } + COUNT { (b)<-[:ROLE]-() } AS mentions
WHERE mentions <= $most OR b.key IN $goals
RETURN collect([key, b.key, b.name, mentions, cost, sentences]) AS links
