// Memory has changed, so each fit is made again when next needed, as is the history of dated events. Vectors stay.
CALL () { MATCH (h:History:Cache {name: 'dated history'}) SET h.stamp = 'outdated' }
MATCH (f:Fit:Cache)
SET f.stamp = 'outdated'
