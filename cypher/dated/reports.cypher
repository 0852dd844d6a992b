// For the documents with these keys: their share of dated/checksum, and their dated facts in scope between two
// parties. Each fact is a list, laid out as graph.dated.DatedFact. With no object, a name after one of $partners stands in.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (d:Document {key: key})
WITH key, d, [(d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e:Event) | e] AS events,
  ($sources IS NULL OR d.source IN $sources) AND ($until IS NULL OR d.date IS NULL OR d.date <= $until)
    AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field])) AS within
WITH key, d, events, within, [
  e IN events WHERE e.date IS :: DATE NOT NULL AND coalesce(e.modality, 'actual') = 'actual' AND NOT coalesce(e.negated, false)
] AS facts
CALL (events) {
  UNWIND events AS e
  MATCH (e)-[r:VERB|SUBJECT|OBJECT|ROLE]->(end)
  RETURN sum((id(e) + size(type(r))) * (id(end) + 1) % 1000003) AS edges
}
RETURN collect([
  key,
  reduce(total = edges, e IN facts | total + (id(e) + 1) * (e.date.year * 367 + e.date.ordinalDay) % 1000003),
  COLLECT {
    UNWIND CASE WHEN within THEN facts ELSE [] END AS e
    WITH e WHERE (e.dated OR e.nominal IS NULL) AND ($since IS NULL OR e.date >= $since) AND ($until IS NULL OR e.date <= $until)
    MATCH (e)-[:VERB]->(v), (e)-[s:SUBJECT]->(subject), (e)-[o:OBJECT|ROLE]->(object)
    WHERE (subject.named OR object.named)
      AND (o:OBJECT OR object.named AND o.role IN $partners AND NOT EXISTS { (e)-[:OBJECT]->() })
    WITH e, v, s, subject, o, object, CASE WHEN d.date IS NULL OR d.model = $table THEN e ELSE d END AS report
    RETURN [
      elementId(e), coalesce(d.model = $table, false), toString(e.date), e.dated IS NOT NULL,
      toString(report.date), coalesce(report.precision, 'day'),
      coalesce(s.entity, subject.name), coalesce(subject.named, false), v.name + coalesce(' ' + e.particle, ''),
      coalesce(o.entity, object.name), coalesce(object.named, false)
    ] ORDER BY e.position
  }
]) AS documents
