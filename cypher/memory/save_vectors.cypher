// Keep some phrases' embeddings, so that the next fit embeds only what is new.
CREATE (:Vectors:Cache {name: $embedder, phrases: $phrases, vectors: $vectors})
