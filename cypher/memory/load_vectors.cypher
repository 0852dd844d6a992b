// Every phrase embedded so far.
MATCH (n:Vectors:Cache {version: $version})
RETURN n.phrases AS phrases, n.vectors AS vectors
