// How many of $sample events of $verb in scope have each modality.
MATCH (v:Verb)<-[:VERB]-(e) WHERE v.name = $verb OR (v.name = $head AND v.name + ' ' + e.particle = $verb)
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
WITH e LIMIT $sample
RETURN e.modality AS modality, e.negated AS negated, count(*) AS events
