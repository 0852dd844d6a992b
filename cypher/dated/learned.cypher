// The happens-before edges that were learned from dates.
MATCH (a:Verb)-[r:HAPPENS_BEFORE]->(b:Verb) WHERE r.learned IS NOT NULL
RETURN collect([a.name, b.name]) AS pairs
