// A graph of the events behind this view, with their parties and sentences.
MATCH (e) WHERE elementId(e) IN $nodes
OPTIONAL MATCH path = (e)-[:SUBJECT|OBJECT|ROLE|STATED_IN]->()
RETURN e, path
