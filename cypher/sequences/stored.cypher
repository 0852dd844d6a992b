// The hash of each of these sequences that is stored.
UNWIND $keys AS key
MATCH (q:Sequence {key: key})
RETURN key, q.hash AS hash
