// A sample of MCN's memory, from each of its three kinds: verbs, events and steps.
MATCH (a:Verb)-[r:HAPPENS_BEFORE]->(b) RETURN a.name AS before, b.name AS after, r.source AS because LIMIT 10
UNION ALL
MATCH (a:Event)-[r:PRECEDES]->(b) RETURN a.name AS before, b.name AS after, r.cue AS because LIMIT 10
UNION ALL
MATCH (s:Sequence)-[:HAS]->(a:Step)-[:PRECEDES]->(b)
RETURN a.name AS before, b.name AS after, s.name AS because LIMIT 10
