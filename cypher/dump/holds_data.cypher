// Whether anything is stored that kb would not load again by itself.
RETURN EXISTS { MATCH (n) WHERE NOT (n:KnowledgeBase OR n:Cache OR n:Verb OR n:Lexicon) }
  OR EXISTS { MATCH (:Verb)-[r]->(:Verb) WHERE NOT coalesce(r.source, '') IN ['wordnet', 'verbocean'] } AS held
