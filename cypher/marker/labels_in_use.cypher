// How many nodes there are, and the labels that they carry. db.labels() also lists those that only an index names.
RETURN COUNT { () } AS nodes,
  COLLECT { CALL db.labels() YIELD label WITH label WHERE EXISTS { MATCH (:$(label)) } RETURN label } AS labels
