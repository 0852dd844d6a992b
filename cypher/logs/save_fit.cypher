// Keep $content in place of what had that name.
MERGE (f:LogFit:Cache {name: $name})
SET f.stamp = $stamp, f.content = $content
