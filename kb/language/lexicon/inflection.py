"""The forms of verbs. WordNet lists the irregular ones, but not which is the tense and which the participle."""

import re

from kb.language.lexicon.wordnet import WordNet
from kb.language.lexicon.words import PLAIN_PAST

_PARTICIPLE = re.compile(r"(?:[^aeiou]en|[aeio]{2}n|wn|orne?|one|un|un[gk]|um)$")
_SELDOM = frozenset({"wrought", "gotten", "forbad", "pled", "blest", "clad"})
_OWN_PARTICIPLE = re.compile(r"(?:come|run)$")


class Inflector:
    def __init__(self, wordnet: WordNet) -> None:
        self._forms: dict[str, list[str]] = {}
        self._lemmas: dict[str, str] = {}
        for form, lemma in wordnet.irregular_forms("verb"):
            unchanging = lemma in PLAIN_PAST and not _OWN_PARTICIPLE.search(lemma)
            if not (unchanging or form == lemma or form in _SELDOM or form.endswith(("ing", "s"))):
                self._forms.setdefault(lemma, []).append(form)
                self._lemmas[form] = lemma

    def present(self, verb: str) -> str:
        """After "she"."""
        return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + (
            "es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s"
        )

    def past(self, verb: str) -> str:
        forms = self._forms.get(verb, [])
        tenses = [form for form in forms if not _PARTICIPLE.search(form)]
        alike = [form for form in forms if form.endswith(("un", "ung", "unk", "one"))]  # "spun", "swung", "shone"
        return next(iter(tenses or alike), None) or _regular(verb)

    def participle(self, verb: str) -> str:
        if _OWN_PARTICIPLE.search(verb) and verb != "welcome":
            return verb
        return next(filter(_PARTICIPLE.search, self._forms.get(verb, [])), None) or self.past(verb)

    def lemmas(self, word: str) -> list[str]:
        """What `word` may be a form of, whether or not those are verbs."""
        stem = re.sub(r"(?:ed|ing|s)$", "", word)
        undone = [stem[:-1]] if stem[-1:] == stem[-2:-1] or word.endswith("es") else []
        return [self._lemmas.get(word, word), stem, f"{stem}e", re.sub(r"ie?$", "y", stem), *undone]

    def is_past(self, word: str) -> bool:
        return word.endswith("ed") or word in PLAIN_PAST or word in self._lemmas


def _regular(verb: str) -> str:
    if verb in PLAIN_PAST:
        return verb
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"
