// What is kept as $key.
MATCH (h:History:Cache {key: $key})
RETURN h.stamp AS stamp, h.data AS data
