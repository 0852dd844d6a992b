// The first $limit cases in which $motive led to $place, by story, each with its lines.
MATCH (motive:LongTerm {kind: 'motive', name: $motive})<-[:OBSERVED]-(example:Example)
MATCH (story:Story)-[:HAS]->(example)-[:OBSERVED]->(place:LongTerm {kind: 'place', name: $place})
WITH story, example, motive, place ORDER BY story.name, example.lines, example.who LIMIT $limit
RETURN story.name AS story, [node IN [example, motive, place] | elementId(node)] AS nodes,
       COLLECT {
           MATCH (story)-[:TOLD]->(line:Line) WHERE line.position IN example.lines
           RETURN line.name ORDER BY line.position
       } AS lines
