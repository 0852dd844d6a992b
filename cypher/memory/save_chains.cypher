// Keep what was read from some documents, so that the next prediction reads only what is new.
CREATE (:Chains:Cache {name: 'chains of events', key: $key, marks: $marks, strays: $strays, data: $data})
