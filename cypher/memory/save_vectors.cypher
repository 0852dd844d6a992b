// Keep some phrases' embeddings, so that the next fit embeds only what is new.
CREATE (:Vectors:Cache {name: 'embeddings', version: $version, phrases: $phrases, vectors: $vectors})
