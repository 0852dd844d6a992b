// Delete these cases, and take each from the counts of M. A row for each node whose count changed.
UNWIND $ids AS id
CALL (id) {
    MATCH (example:Example) WHERE elementId(example) = id
    WITH example, COLLECT { MATCH (example)-[:OBSERVED]->(node:LongTerm) RETURN node } AS ends
    CALL (ends) {
        UNWIND ends AS motive
        MATCH (motive)-[edge:ASSOCIATED {learned: true}]->(place) WHERE place IN ends
        SET edge.together = toIntegerOrNull(edge.together) - 1
    }
    FOREACH (node IN ends | SET node.count = nullIf(toIntegerOrNull(node.count) - 1, 0))
    DETACH DELETE example
    RETURN ends
}
UNWIND ends AS node
RETURN DISTINCT elementId(node) AS id
