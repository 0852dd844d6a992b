// Every part of what was read from the documents for prediction.
MATCH (n:Chains:Cache)
RETURN n.key AS key, n.marks AS marks, n.strays AS strays, n.data AS data
