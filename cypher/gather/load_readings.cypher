// What the reader found when the question $key was last asked.
MATCH (n:Readings:Cache {key: $key})
RETURN n.entries AS entries
