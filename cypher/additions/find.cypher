// What users added to these nodes and to all that they own: labels, properties, relationships (`links`), and
// properties on kb's own relationships (`edges`). With $links_only, no property is read but those that tell a link.
// An event's `negated` is the user's when its caption says otherwise, and so is a `modality` that kb never writes.
UNWIND $ids AS id
MATCH (owner) WHERE elementId(owner) = id
MATCH (owner)-[:HAS|HAS_SENTENCE|HAS_PASSAGE|HAD*0..1]->(part)<-[:STATED_IN*0..1]-(n)
WHERE (part = owner OR part:Sentence|Passage|Step|Retired) AND (n = part OR n:Event)
CALL (n, owner) {
  CALL (n, owner) {
    MATCH (n)-[r]-(other) WHERE NOT other:Cache RETURN r
    UNION ALL WITH n, owner WHERE n = owner MATCH ()-[r:SAME_AS {document: owner.key}]->() RETURN r
  }
  WITH r, startNode(r) AS a, endNode(r) AS b
  WITH r, CASE type(r)
    WHEN 'SUBJECT', 'OBJECT', 'ROLE' THEN a:Event AND b:Entity AND r.entity IS NOT NULL
    WHEN 'VERB' THEN a:Event AND b:Verb
    WHEN 'STATED_IN' THEN a:Event AND b:Sentence
    WHEN 'NEXT' THEN a:Event AND b:Event AND coalesce(b.position - a.position, 0) = 1
    WHEN 'PRECEDES' THEN coalesce(r.cue, '') IN $cues AND (a:Event AND b:Event OR a:Step AND b:Step)
    WHEN 'HAS_SENTENCE', 'HAS_PASSAGE' THEN a:Document AND b:Sentence|Passage
    WHEN 'HAS' THEN a:Source AND b:Document|Sequence|UnfinishedDocument OR a:Sequence AND b:Step
    WHEN 'HAD' THEN b:Retired
    WHEN 'SAME_AS' THEN r.document IS NOT NULL
    ELSE false
  END AS ours
  WITH r, ours,
    CASE WHEN ours AND NOT $links_only THEN [name IN keys(r) WHERE NOT name IN coalesce($properties[type(r)], [])] END AS names
  WHERE NOT ours OR names <> []
  RETURN collect(CASE WHEN NOT ours THEN elementId(r) END) AS links,
    collect(CASE WHEN ours THEN {id: elementId(r), names: names} END) AS edges
}
WITH id, n, links, edges,
  [label IN labels(n) WHERE NOT label IN $labels] AS labels,
  CASE WHEN $links_only THEN [] ELSE [name IN keys(n) WHERE NOT name STARTS WITH 'field.'
    AND none(label IN labels(n) WHERE name IN coalesce($properties[label], []))] END
  + CASE WHEN NOT $links_only AND n:Event THEN
    CASE WHEN n.negated <> (' ' + n.name CONTAINS ' not ' + head([(n)-[:VERB]->(v) | v.name])) THEN ['negated'] ELSE [] END
    + CASE WHEN NOT n.modality IN $modalities THEN ['modality'] ELSE [] END
  ELSE [] END AS names,
  NOT $links_only AND n:Event AND n.start IS NULL AS made_by_user
WHERE labels <> [] OR names <> [] OR links <> [] OR edges <> [] OR made_by_user
RETURN id AS owner, elementId(n) AS id, labels, names, links, edges, made_by_user
