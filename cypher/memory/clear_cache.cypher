// Drop all that was fitted or embedded. It is rebuilt when next needed.
MATCH (n:Cache) WHERE n:Fit OR n:Cell OR n:Vectors
DETACH DELETE n
