// The verbs of stored events, if any of those came from a table.
MATCH (d:Document {model: $table})
WITH d LIMIT 1
MATCH (v:Verb) WHERE EXISTS { (v)<-[:VERB]-() }
RETURN collect(v.name) AS verbs
