// The counts of each learned edge of M at these nodes.
UNWIND $ids AS id
MATCH (node:LongTerm)-[edge:ASSOCIATED {learned: true}]-() WHERE elementId(node) = id
WITH DISTINCT edge
RETURN elementId(edge) AS id, coalesce(toIntegerOrNull(edge.together), 0) AS together,
       coalesce(toIntegerOrNull(startNode(edge).count), 0) AS motive,
       coalesce(toIntegerOrNull(endNode(edge).count), 0) AS place
