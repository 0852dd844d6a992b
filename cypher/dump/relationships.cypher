// Every relationship between the nodes of dump/nodes.
MATCH (a)-[r]->(b) WHERE $everything OR NOT (a:Cache OR a:KnowledgeBase OR b:Cache OR b:KnowledgeBase)
RETURN elementId(a) AS start, elementId(b) AS end, type(r) AS type, properties(r) AS properties
