// A user's word on two names. It stands apart from their entities, which come and go with documents.
MERGE (declaration:Declaration {key: $key})
SET declaration.name = $name, declaration.names = $names, declaration.keys = $keys, declaration.same = $same
