// What is stored under these document keys.
UNWIND $keys AS key
MATCH (d:Document {key: key})
RETURN key, d.hash AS hash, d.extractor AS extractor, d.model AS model
