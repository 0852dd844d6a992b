// The other documents in the sources of these, each of which is a whole file.
UNWIND $documents AS new
MATCH (:Source {name: new.source})-[:HAS]->(d:Document) WHERE d.key <> new.key
RETURN d.key AS key, new.key AS successor
