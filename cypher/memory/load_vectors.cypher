// Every phrase that this model has embedded so far.
MATCH (n:Vectors:Cache {name: $embedder})
RETURN n.phrases AS phrases, n.vectors AS vectors
