// What follows "buy" in the archive, by count.
MATCH (:Verb {name: 'buy'})<-[:VERB]-(:Event)-[:PRECEDES]->(:Event)-[:VERB]->(next:Verb)
RETURN next.name AS verb, count(*) AS times ORDER BY times DESC, verb LIMIT 20
