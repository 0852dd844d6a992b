// Those of $names that are stored verbs.
UNWIND $names AS name
MATCH (v:Verb {name: name})
RETURN v.name AS name
