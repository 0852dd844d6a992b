"""The script that kb's ingest is compared with: spaCy's whole pipeline and textacy's triples, storing nothing."""

import json
import sys
from pathlib import Path

import spacy
from textacy.extract import subject_verb_object_triples


def main(model: str, path: str, part: str, parts: str) -> None:
    with Path(path).open(encoding="utf-8") as file:
        texts = (json.loads(line) for number, line in enumerate(file) if number % int(parts) == int(part))
        parsed = spacy.load(model).pipe(texts, batch_size=32)
        print(sum(1 for document in parsed for _ in subject_verb_object_triples(document)))


if __name__ == "__main__":
    main(*sys.argv[1:])
