// Every node; without $everything, all but the marker and the caches.
MATCH (n) WHERE $everything OR NOT (n:Cache OR n:KnowledgeBase)
RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties
