// The edges of M from these motives. One that a user adds without figures is one case, at full weight.
MATCH (motive:LongTerm {kind: 'motive'})-[edge:ASSOCIATED]->(place:LongTerm)
WHERE motive.name IN $motives AND place.name IS :: STRING NOT NULL
RETURN motive.name AS motive, place.name AS place, coalesce(toIntegerOrNull(edge.together), 1) AS together,
       coalesce(toFloatOrNull(edge.jaccard), 1.0) AS jaccard
