"""The default model's own rules for lemmas and parts of speech, asked once for each word and tag."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from spacy.tokens import Doc, Token

from kb.language.lexicon.words import wordset
from kb.language.parser.tokens import NAME_TAGS
from kb.language.parser.words import Lexeme

Label = str | tuple[str, str]  # a tag, with the word's dependency label where the rules may look at it
OPEN_TAGS = wordset("NN NNS NNP NNPS JJ CD")  # where they do not

_UNINFLECTED: dict[Label, str] = {"NN": "NOUN", "NNP": "PROPN", "NNPS": "PROPN", "JJ": "ADJ", "CD": "NUM"}
_DOUBLED = wordset("bb dd gg mm nn pp rr tt")
_DOUBLE_L = wordset("instal enrol fulfil instil distil")  # the model's table prefers these rarer spellings


class Lemmas:
    def __init__(self, nlp: Any) -> None:
        self._vocab = nlp.vocab
        self._ruler, self._lemmatizer = nlp.get_pipe("attribute_ruler"), nlp.get_pipe("lemmatizer")
        self._index = self._lemmatizer.lookups.get_table("lemma_index")
        self._irregular = self._lemmatizer.lookups.get_table("lemma_exc")["verb"]
        for part, lemmas in list(self._index.items()):
            self._index[part] = frozenset(lemmas)  # the model ships lists, which the lemmatizer scans for every word
        self._ruled = cache(self._apply_rules)
        wanted = (
            word.get("LOWER", "") for rule in self._ruler.patterns for words in rule["patterns"] for word in words
        )
        self._named = {word for each in wanted for word in ([each] if isinstance(each, str) else each.get("IN", ()))}

    def learn(self, missing: Iterable[tuple[Lexeme, Label]]) -> None:
        """Fill in `word.forms[label]` for each."""
        asked = []
        for word, label in dict.fromkeys(missing):
            lower = word.reading.lower()
            if label not in _UNINFLECTED or lower.endswith(("one", "body", "thing")):  # "someone" is a pronoun
                special = lower in self._named or "'" in lower  # the rules read all other words alike
                asked.append((word, label, self._ruled(lower if special else "word", label)))
            elif label in NAME_TAGS or (label == "NN" and word.reading.istitle() and lower not in self._index["noun"]):
                word.forms[label] = (word.reading, "PROPN")
            elif label == "NN" and lower in self._irregular and not (lower in self._index["noun"] or "ing" in lower):
                word.forms[label] = (self._mend(lower), "NOUN")  # "Ann strode home"
            else:
                word.forms[label] = (lower, _UNINFLECTED[label])
        doc = Doc(self._vocab, [word.reading for word, _, _ in asked])
        for token, (word, label, ruled) in zip(doc, asked, strict=True):
            token.pos, token.morph = ruled.pos, ruled.morph
            lemma = ruled.lemma_ or self._lemmatizer.lemmatize(token)[0]
            if ruled.pos_ == "VERB":
                lemma = self._mend(lemma)
            elif ruled.pos_ == "NOUN":
                lemma = self._singular(token.lower_, lemma)
            word.forms[label] = (lemma, ruled.pos_)

    def _apply_rules(self, text: str, label: Label) -> Token:
        tag, dep = (label, "dep") if isinstance(label, str) else label
        token: Token = self._ruler(Doc(self._vocab, [text], tags=[tag], deps=[dep], heads=[0]))[0]
        return token

    def _singular(self, noun: str, lemma: str) -> str:
        """The table takes "taxes" and "bases" for Greek plurals, which they seldom are."""
        if not (lemma.endswith("is") and noun.endswith("es")):
            return lemma
        return next((plain for plain in (noun[:-1], noun[:-2]) if plain in self._index["noun"]), lemma)

    def _mend(self, verb: str) -> str:
        """For a verb that is not in their table, the rules cut off too little: "co-sponsore", "targette".

        And they leave as it is an irregular past that was tagged as a present: "swam".
        """
        stem, known = verb.rpartition("-")[2], self._index["verb"]
        if stem in _DOUBLE_L:
            return f"{verb}l"
        if verb in self._irregular and verb not in known:
            return str(self._irregular[verb][0])
        if stem in known or not stem.endswith("e"):
            return verb
        if stem[:-1] in known:
            return verb[:-1]
        return verb[:-2] if stem[-3:-1] in _DOUBLED else verb
