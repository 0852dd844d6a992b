// Copy a user's relationships, with each end that has a successor in $heirs moved to it.
UNWIND $links AS id
MATCH (a)-[r]->(b) WHERE elementId(r) = id
WITH r, coalesce($heirs[elementId(a)], elementId(a)) AS from, coalesce($heirs[elementId(b)], elementId(b)) AS to
MATCH (a) WHERE elementId(a) = from
MATCH (b) WHERE elementId(b) = to
CREATE (a)-[copy:$(type(r))]->(b) SET copy = properties(r)
