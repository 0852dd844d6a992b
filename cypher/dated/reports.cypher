// For the documents with these keys: the parts that dated/stamp counts, and their dated facts in scope between two
// parties. Each fact is a list, laid out as graph.dated.Fact. With no object, a name after one of $partners stands in.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (d:Document {key: key})
WITH key, d, [(d)-[:HAS_SENTENCE]->()<-[:STATED_IN]-(e:Event) | e] AS events,
  ($sources IS NULL OR d.source IN $sources) AND ($until IS NULL OR d.date IS NULL OR d.date <= $until)
    AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field])) AS within
RETURN collect([
  key,
  reduce(total = 0, e IN events | total + 1 + COUNT { (e)-[:VERB|SUBJECT|OBJECT]->() }),
  COLLECT {
    UNWIND CASE WHEN within THEN events ELSE [] END AS e
    WITH e WHERE e.date IS :: DATE NOT NULL AND coalesce(e.modality, 'actual') = 'actual' AND NOT coalesce(e.negated, false)
      AND (e.dated OR e.nominal IS NULL) AND ($since IS NULL OR e.date >= $since) AND ($until IS NULL OR e.date <= $until)
    MATCH (e)-[:VERB]->(v), (e)-[s:SUBJECT]->(subject), (e)-[o:OBJECT|ROLE]->(object)
    WHERE (subject.named OR object.named)
      AND (o:OBJECT OR object.named AND o.role IN $partners AND NOT EXISTS { (e)-[:OBJECT]->() })
    RETURN [
      elementId(e), coalesce(d.model = $table, false), toString(e.date), e.dated IS NOT NULL,
      toString(coalesce(d.date, e.date)), coalesce(CASE WHEN d.date IS NULL THEN e.precision ELSE d.precision END, 'day'),
      coalesce(s.entity, subject.name), coalesce(subject.named, false), v.name + coalesce(' ' + e.particle, ''),
      coalesce(o.entity, object.name), coalesce(object.named, false)
    ] ORDER BY e.position
  }
]) AS documents
