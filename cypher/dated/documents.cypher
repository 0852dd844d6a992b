// Every document, as its key and what changes when it is read anew.
MATCH (d:Document)
RETURN collect(d.key + ' ' + coalesce(d.hash, '') + coalesce(toString(d.extractor), '') + coalesce(d.model, '')) AS marks
