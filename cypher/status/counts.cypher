// What the knowledge base holds. Each figure comes from the count store, so size does not matter.
RETURN COUNT { (:Source) } AS sources, COUNT { (:Document) } AS documents, COUNT { (:Sentence) } AS sentences,
  COUNT { (:Event) } AS events, COUNT { (:Entity) } AS entities, COUNT { (:Verb) } AS verbs,
  COUNT { ()-[:HAPPENS_BEFORE]->() } AS happens_before, COUNT { ()-[:ENTAILS]->() } AS entails,
  COUNT { (:Sequence) } AS sequences, COUNT { (:Story) } AS stories, COUNT { (:Reader) } AS readers
