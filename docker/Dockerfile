# The kb command, for use beside the Neo4j of compose.yaml. Build it from the project's root.
FROM python:3.12-slim

RUN useradd --create-home kb && mkdir /state && chown kb /state && pip install --no-cache-dir uv
COPY pyproject.toml requirements.lock README.md cli.py /source/
COPY kb /source/kb
COPY graph /source/graph
COPY reasoning /source/reasoning
COPY cypher /source/cypher
RUN uv pip install --system --no-cache --compile-bytecode --constraints /source/requirements.lock "/source[all]"

USER kb
ENV KB_HOME=/state/home KB_CACHE=/state/cache
WORKDIR /data
ENTRYPOINT ["kb"]
