// How many nodes there are, and the labels that they carry.
RETURN COUNT { () } AS nodes, COLLECT { CALL db.labels() YIELD label RETURN label } AS labels
