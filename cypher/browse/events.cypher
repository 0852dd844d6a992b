// One page of the events in scope, newest first: those of the entities with $keys, or else those of $verb.
// $others share a key and are someone else.
CALL () {
  UNWIND $keys AS key
  MATCH (:Entity {key: key})<-[r:SUBJECT|OBJECT|ROLE]-(e)
  WHERE $others = [] OR NOT replace(toLower(coalesce(r.entity, '')), '.', '') IN $others
  RETURN e
  UNION
  MATCH (v:Verb)<-[:VERB]-(e) WHERE v.name = $verb OR (v.name = $head AND v.name + ' ' + e.particle = $verb)
  RETURN e
}
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH e, s, d ORDER BY d.date IS NULL, d.date DESC, d.key, e.position
WITH collect([e, s]) AS found
RETURN size(found) AS total, [row IN found[$start..$end] | [elementId(row[0]), elementId(row[1])]] AS events
