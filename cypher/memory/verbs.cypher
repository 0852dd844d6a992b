// The verbs at either end of a happens-before relation.
MATCH (a:Verb)-[r:HAPPENS_BEFORE]->(b:Verb) WHERE r.learned IS NULL AND ($sources IS NULL OR r.source IN $sources)
UNWIND [a.name, b.name] AS name
RETURN DISTINCT name
