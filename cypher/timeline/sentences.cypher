// The $limit sentences in scope that are likeliest to tell a main turn of a story: those that open a document, date
// their event or make the name its subject. $names are lists of keys. The least mentioned has a part in an event whose
// verb is not $idle, and each of the others has a part in the sentence, or the sentence holds its one of $spellings.
UNWIND range(0, size($names) - 1) AS at
WITH at, COLLECT { MATCH (n:Entity) WHERE n.key IN $names[at] RETURN n } AS entities
ORDER BY reduce(total = 0, n IN entities | total + COUNT { (n)<-[:SUBJECT|OBJECT|ROLE]-() }), at LIMIT 1
UNWIND entities AS n
MATCH (n)<-[r:SUBJECT|OBJECT|ROLE]-(e)-[:VERB]->(v)
WHERE NOT v.name IN $idle
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
  AND all(other IN range(0, size($names) - 1) WHERE other = at
    OR s.name CONTAINS $spellings[other]
    OR EXISTS { (s)<-[:STATED_IN]-()-[:SUBJECT|OBJECT|ROLE]->(m) WHERE m.key IN $names[other] })
WITH s, d, collect(v.name) AS verbs, min(
  (s.position + 1) * CASE WHEN e.dated THEN 1 ELSE 4 END * CASE type(r) WHEN 'ROLE' THEN 3 ELSE 1 END
  * CASE e.modality WHEN 'actual' THEN 1 WHEN 'planned' THEN 2 ELSE 4 END
) AS depth
ORDER BY depth, d.key, s.position LIMIT $limit
RETURN elementId(s) AS sentence, d.title AS title, verbs
