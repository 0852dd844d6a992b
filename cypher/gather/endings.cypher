// The sentences in scope in which one of $verbs ends something whose head noun is among $nouns.
MATCH (v:Verb)<-[:VERB]-(e)-[r:SUBJECT|OBJECT|ROLE]->()
WHERE v.name IN $verbs AND toLower(r.head) IN $nouns
MATCH (e)-[:STATED_IN]->(s)<-[:HAS_SENTENCE]-(d:Document)
WHERE ($sources IS NULL OR d.source IN $sources)
  AND ($since IS NULL OR d.date >= $since) AND ($until IS NULL OR d.date <= $until)
  AND all(field IN keys($fields) WHERE toLower(d[field]) = toLower($fields[field]))
RETURN collect(DISTINCT elementId(s)) AS sentences
