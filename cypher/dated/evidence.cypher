// The sentence and the document of each of these events.
UNWIND $ids AS id
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document) WHERE elementId(e) = id
RETURN collect([
  id, elementId(s), s.name, coalesce(d.id, d.name), d.source, toString(d.date), coalesce(d.precision, 'day'),
  [name IN keys(d) WHERE name STARTS WITH 'field.' | [substring(name, 6), d[name]]]
]) AS found
