# export NEO4J_PASSWORD=...    (eight characters or more; there is no default)
# docker compose -f docker/compose.yaml run --rm kb ingest reuters
name: kb

x-kb: &kb
  image: event-kb
  build: { context: .., dockerfile: docker/Dockerfile }
  volumes: ["state:/state"]

services:
  neo4j:
    image: neo4j:2025.12.1
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["graph:/data"]
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of your own}
      NEO4J_dbms_security_auth__enabled: "true"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687
    healthcheck:
      test: ["CMD-SHELL", "wget --quiet --spider http://localhost:7474"]
      interval: 3s
      retries: 40

  kb:
    <<: *kb
    profiles: [command]
    depends_on:
      neo4j: { condition: service_healthy }
    volumes: ["state:/state", "${KB_FILES:-.}:/data"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to a password of your own}

  # docker compose -f docker/compose.yaml --profile cluster up -d --scale worker=4
  # Then add `--scheduler tcp://scheduler:8786` to an ingest. Dask runs any code that it is sent, so no port is published.
  scheduler:
    <<: *kb
    profiles: [cluster]
    entrypoint: [dask, scheduler, --no-dashboard]

  worker:
    <<: *kb
    profiles: [cluster]
    depends_on: [scheduler]
    entrypoint: [dask, worker, "tcp://scheduler:8786", --nthreads, "1", --no-dashboard]

volumes:
  graph:
  state:
