// Delete every node but the marker, in transactions of bounded size.
MATCH (n) WHERE NOT n:KnowledgeBase
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 20000 ROWS
