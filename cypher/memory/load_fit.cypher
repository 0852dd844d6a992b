// The fit $key, unless memory has changed since it was made.
MATCH (f:Fit:Cache {key: $key, stamp: $stamp})
RETURN properties(f) AS fit
