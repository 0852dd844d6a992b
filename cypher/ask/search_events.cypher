// Sentences with all their events: those whose ids are $sentences, and the newest $limit in scope that hold all $words
// and state an event of one of $verbs about a name. $names are lists of keys, and the least mentioned is followed.
// Unless $only is null, the events of other verbs than those are left out. Dates go as text, which is quicker to read.
CALL () {
  MATCH (s:Sentence) WHERE elementId(s) IN $sentences
  RETURN s
  UNION
  UNWIND $names AS keys
  WITH COLLECT {
    MATCH (n:Entity) WHERE n.key IN keys RETURN n
    UNION
    MATCH (n:Entity) WHERE n.key STARTS WITH keys[0] + ' ' RETURN n LIMIT 20
  } AS entities
  WHERE size(entities) > 0
  WITH entities ORDER BY reduce(total = 0, n IN entities | total + COUNT { (n)<--() }) LIMIT 1
  UNWIND entities AS n
  MATCH (n)<-[:SUBJECT|OBJECT|ROLE]-(e)
  WITH e LIMIT $mentions
  MATCH (e)-[:VERB]->(v)
  WITH e, v.name AS verb WHERE verb IN $verbs
  MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
  WHERE all(word IN $words WHERE toLower(s.name) CONTAINS word)
    AND ($sources IS NULL OR d.source IN $sources)
    AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
    AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
  WITH DISTINCT s, d
  ORDER BY d.date IS NULL, d.date DESC, s.position, d.key LIMIT $limit
  RETURN s
}
MATCH (d)-[:HAS_SENTENCE]->(s)
RETURN elementId(s) AS sentence, s.name AS text, s.position AS position, elementId(d) AS node,
  d {.*, date: toString(d.date)} AS document,
  [(s)<-[:STATED_IN]-(e)-[:VERB]->(v) WHERE $only IS NULL OR v.name IN $only | [
    coalesce(e.position, 0), elementId(e), v.name + coalesce(' ' + e.particle, ''), coalesce(e.negated, false),
    coalesce(e.modality, 'actual'), toString(e.date), e.dated IS NOT NULL, e.nominal IS NOT NULL,
    [(e)-[r:SUBJECT|OBJECT|ROLE]->(n) | [
      coalesce(r.role, toLower(type(r))), coalesce(r.mention, n.name), coalesce(r.head, n.name),
      coalesce(r.entity, n.name), n.key, coalesce(n.named, false)
    ]],
    coalesce(e.precision, 'day'), coalesce(e.start, 0)
  ]] AS events
ORDER BY d.key, position
