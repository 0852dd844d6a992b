// Keep $data as $key. Of all that has this $name, the $most latest stay, and that for the whole archive.
MERGE (h:History:Cache {key: $key})
SET h.name = $name, h.stamp = $stamp, h.data = $data, h.saved = timestamp()
WITH h
MATCH (old:History:Cache {name: $name}) WHERE old <> h AND old.key <> $name
WITH old ORDER BY old.saved DESC SKIP $most - 1
DELETE old
