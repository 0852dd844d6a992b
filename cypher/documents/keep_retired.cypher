// Move nodes that were retired earlier to the documents that succeed these.
UNWIND $ids AS id
MATCH (old:Document)-[had:HAD]->(n:Retired) WHERE elementId(old) = id
MATCH (d:Document {key: split(old.key, ' ')[-1]})
CREATE (d)-[:HAD]->(n)
DELETE had
