// The names that documents have for each of $keys, with their counts.
CYPHER replan=skip
UNWIND $keys AS key
MATCH (:Entity {key: key})<-[r:SUBJECT|OBJECT|ROLE]-() WHERE r.entity IS NOT NULL
WITH key, r.entity AS name, count(*) AS times
RETURN collect([key, name, times]) AS spellings
