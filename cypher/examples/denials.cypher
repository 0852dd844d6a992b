// What has been denied.
MATCH (e:Event {modality: 'denied'})-[:STATED_IN]->(s)
RETURN e.name AS claim, s.name AS sentence LIMIT 50
