// What is kept under $name, if it was made from what $stamp stands for.
MATCH (f:LogFit:Cache {name: $name, stamp: $stamp})
RETURN f.content AS content
