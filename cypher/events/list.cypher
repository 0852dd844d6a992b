// Events with their sentence and document, oldest first. Null for $keys (entities) or $verbs means any; the start is
// the entities when given, else the verbs, so a narrow listing never scans the archive. $others share a key and
// are someone else.
CALL () {
  UNWIND coalesce($keys, []) AS key
  MATCH (:Entity {key: key})<-[r:SUBJECT|OBJECT|ROLE]-(e:Event)
  WHERE $others = [] OR NOT replace(toLower(coalesce(r.entity, '')), '.', '') IN $others
  RETURN e
  UNION
  UNWIND CASE WHEN $keys IS NULL THEN $heads ELSE [] END AS name
  MATCH (:Verb {name: name})<-[:VERB]-(e:Event) RETURN e
  UNION
  UNWIND CASE WHEN $keys IS NULL AND $verbs IS NULL THEN [1] ELSE [] END AS all
  MATCH (e:Event) RETURN e
}
WITH e
WHERE ($modality IS NULL OR e.modality = $modality)
  AND ($since IS NULL OR e.date >= $since) AND ($until IS NULL OR e.date <= $until)
MATCH (v:Verb)<-[:VERB]-(e)-[:STATED_IN]->(s:Sentence)<-[:HAS_SENTENCE]-(d:Document)
WITH e, s, d, v.name + coalesce(' ' + e.particle, '') AS verb
WHERE ($verbs IS NULL OR verb IN $verbs OR v.name = $verbs[0])
  AND ($sources IS NULL OR d.source IN $sources)
  AND all(name IN keys($fields) WHERE toLower(d[name]) = toLower($fields[name]))
WITH e, s, d, verb ORDER BY e.date, d.source, size(d.id), d.id, d.key, e.position LIMIT $limit
RETURN e.date AS date,
  head([(e)-[r:SUBJECT]->(n) | CASE WHEN n.named THEN r.entity ELSE r.mention END]) AS subject,
  verb,
  head([(e)-[r:OBJECT]->(n) | CASE WHEN n.named THEN r.entity ELSE r.mention END]) AS object,
  e.negated AS negated, e.modality AS modality, e.speaker AS speaker, s.name AS sentence,
  coalesce(d.id, d.name) AS document, d.source AS source,
  [name IN keys(d) WHERE name STARTS WITH 'field.' | [substring(name, 6), d[name]]] AS fields
