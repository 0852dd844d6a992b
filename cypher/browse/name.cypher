// What the entities with $keys take part in: the $limit most prominent sentences, and each sentence's other names.
// Only $sample mentions in each role are looked at. $idle verbs do not count, and $others are someone else.
// "Chapter" in "Chapter 11" is no name.
MATCH (n:Entity) WHERE n.key IN $keys
WITH collect(n) AS entities
CALL (entities) {
  UNWIND entities AS n MATCH (n)<-[r:SUBJECT]-(e) RETURN r, e LIMIT $sample
  UNION ALL UNWIND entities AS n MATCH (n)<-[r:OBJECT]-(e) RETURN r, e LIMIT $sample
  UNION ALL UNWIND entities AS n MATCH (n)<-[r:ROLE]-(e) RETURN r, e LIMIT $sample
}
MATCH (e)-[:VERB]->(v)
WHERE NOT v.name IN $idle AND ($others = [] OR NOT replace(toLower(coalesce(r.entity, '')), '.', '') IN $others)
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH r, e, s, d, [(e)-[q:SUBJECT|OBJECT|ROLE]->(other) WHERE other.named AND NOT other IN entities AND (
  other.key CONTAINS ' ' OR q.role = 'recipient' OR none(digit IN range(1, 9) WHERE s.name CONTAINS other.name + ' ' + digit)
) | coalesce(q.entity, other.name)] AS partners
WITH s, d, collect(partners) AS partners, min(
  (s.position + 1) * CASE WHEN e.dated THEN 1 ELSE 4 END * CASE type(r) WHEN 'ROLE' THEN 3 ELSE 1 END
  * CASE e.modality WHEN 'actual' THEN 1 WHEN 'planned' THEN 2 ELSE 4 END * CASE partners WHEN [] THEN 2 ELSE 1 END
) AS depth
ORDER BY depth, d.key, s.position
RETURN collect([elementId(s), d.title])[..$limit] AS sentences, count(s) AS total,
  [names IN collect(reduce(names = [], some IN partners | names + some)) WHERE names <> []] AS partners
