// The first $limit events in which these entities are subject, object or in another role, each with its other party.
// $others share a key with them, and are someone else.
MATCH (n:Entity) WHERE n.key IN $keys
WITH collect(n) AS entities
RETURN $name AS name,
  reduce(total = 0, n IN entities | total + COUNT { (n)<-[:SUBJECT]-() } + COUNT { (n)<-[:OBJECT]-() }
    + COUNT { (n)<-[:ROLE]-() }) AS total,
  COLLECT {
    UNWIND entities AS n
    CALL (n) {
      MATCH (n)<-[r:SUBJECT]-(e:Event) RETURN r, e LIMIT $limit
      UNION ALL MATCH (n)<-[r:OBJECT|ROLE]-(e:Event) RETURN r, e LIMIT $limit
    }
    WITH n, r, e WHERE $others = [] OR NOT replace(toLower(coalesce(r.entity, '')), '.', '') IN $others
    WITH r, e, head(CASE WHEN r:SUBJECT THEN [(e)-[:OBJECT]->(o) | o]
      ELSE [(e)-[:SUBJECT]->(o) | o] + [(e)-[:OBJECT]->(o) WHERE o <> n | o] END) AS other
    RETURN [elementId(e), r:SUBJECT, head([(e)-[:VERB]->(v) | v.name]) + coalesce(' ' + e.particle, ''), r.role,
      e.negated, e.modality, other.name, other.named]
  } AS parts
