"""Write `kb/language/lexicon/person_nouns.txt` from WordNet, so that an ingest needs no download."""

import sys
import zipfile
from pathlib import Path

from kb.language.lexicon.wordnet import WordNet

TARGET = Path(__file__).parent.parent / "kb/language/lexicon/person_nouns.txt"


def person_nouns(wordnet: WordNet) -> list[str]:
    """The common nouns of one word whose commonest meaning is a kind of person."""
    senses = {word: wordnet.senses(word, "noun")[0] for word in wordnet.words("noun") if word.isalpha()}
    people = {word: sense for word, sense in senses.items() if sense.category == "noun.person"}
    return [word for word, sense in people.items() if not wordnet.related(sense, "@i")]


if __name__ == "__main__":  # with the path of NLTK's wordnet.zip
    folder = zipfile.Path(sys.argv[1], "wordnet/")
    notice = [f"# {line}".rstrip() for line in (folder / "LICENSE").read_text().splitlines()]
    TARGET.write_text("\n".join([*notice, *person_nouns(WordNet(folder)), ""]))
