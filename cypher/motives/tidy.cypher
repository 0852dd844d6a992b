// Delete those of these nodes of M that nothing is tied to.
UNWIND $ids AS id
MATCH (node:LongTerm) WHERE elementId(node) = id AND NOT EXISTS { (node)--() }
DELETE node
