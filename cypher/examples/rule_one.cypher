// MCN's rule (I) as a path: what "buy" entails happens before something, so "buy" does too.
MATCH (:Verb {name: 'buy'})-[entails:ENTAILS]->(via:Verb)-[before:HAPPENS_BEFORE]->(later:Verb)
WHERE entails.score >= 0.25
RETURN via.name AS entailed, later.name AS later, before.score AS score ORDER BY score DESC LIMIT 20
