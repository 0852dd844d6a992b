// Replace the reader's notes on things that are stored already.
UNWIND $rows AS row
MATCH (thing:Thing) WHERE elementId(thing) = row.id
SET thing.tags = row.tags
