// Give $story these cases, and count each in M. An edge that a user added is not `learned`, and is left alone.
// A row for each node whose count changed.
MATCH (story:Story {name: $story})
UNWIND $cases AS row
CALL (story, row) {
    MERGE (motive:LongTerm {kind: 'motive', name: row.motive})
    MERGE (place:LongTerm {kind: 'place', name: row.place})
    WITH motive, place LIMIT 1
    MERGE (motive)-[edge:ASSOCIATED {learned: true}]->(place)
    SET edge.together = coalesce(toIntegerOrNull(edge.together), 0) + 1,
        motive.count = coalesce(toIntegerOrNull(motive.count), 0) + 1,
        place.count = coalesce(toIntegerOrNull(place.count), 0) + 1
    CREATE (story)-[:HAS]->(example:Example), (motive)<-[:OBSERVED]-(example)-[:OBSERVED]->(place)
    SET example = row, example.name = row.who + ': ' + row.motive + ', then ' + row.place
    RETURN [motive, place] AS ends
}
UNWIND ends AS node
RETURN DISTINCT elementId(node) AS id
