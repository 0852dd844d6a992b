// The happens-before edges that were learned from dates, as their earlier verb records, and that a user has deleted.
MATCH (a:Verb) WHERE a.learned IS NOT NULL
WITH a, [(a)-[r:HAPPENS_BEFORE]->(b) WHERE r.learned IS NOT NULL | b.name] AS present
UNWIND [name IN a.learned WHERE NOT name IN present] AS name
RETURN collect([a.name, name]) AS pairs
