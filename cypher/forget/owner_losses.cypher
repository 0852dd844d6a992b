// For the stories, readers or sources of these names: the sequences that they hold, and the relationships that tie
// their nodes to anything of a user's or of the archive. No row means that there is none of that name.
MATCH (owner:$($label)) WHERE owner.name IN $names
CALL (owner) {
  MATCH (owner)-[:HAS*0..2]->(n) WHERE NOT (n:Document OR n:Source)
  MATCH (n)-[r]-(other) WHERE other:Document|Sentence|Event|Entity OR none(l IN labels(other) WHERE l IN $labels)
  RETURN count(DISTINCT r) AS links
}
RETURN COUNT { (owner)-[:HAS]->(:Sequence) } AS sequences, links
