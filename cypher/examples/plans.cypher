// Purchases that are only planned, with who says so.
MATCH (:Verb {name: 'buy'})<-[:VERB]-(e:Event {modality: 'planned', negated: false})-[:STATED_IN]->(s)
RETURN e.name AS plan, e.speaker AS speaker, s.name AS sentence
ORDER BY e.date DESC, plan LIMIT 50
