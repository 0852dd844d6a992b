// Memory has changed, so each fit is made again when next needed. Vectors stay.
MATCH (f:Fit:Cache)
SET f.stamp = 'outdated'
