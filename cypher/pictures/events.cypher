// The events among $ids, with their sentence, document and parties.
UNWIND $ids AS id
MATCH (e:Event) WHERE elementId(e) = id
MATCH (e)-[:STATED_IN]->(s:Sentence)<-[:HAS_SENTENCE]-(d:Document)
RETURN id, e.name AS name, s.name AS sentence, coalesce(d.id, d.name) AS document, d.source AS source, e.date AS date,
  coalesce(e.precision, 'day') AS precision,
  e.position AS position, [(e)-[r:SUBJECT|OBJECT|ROLE]->(n) | [coalesce(r.role, toLower(type(r))), n.name]] AS parties
