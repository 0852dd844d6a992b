// The verbs of stored events that begin with $initial.
MATCH (v:Verb) WHERE v.name STARTS WITH $initial AND EXISTS { (v)<-[:VERB]-() }
RETURN v.name AS name
