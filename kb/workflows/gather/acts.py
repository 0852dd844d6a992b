"""What a statement says was done, in stems that its other wordings share, and whether such a thing is ever news."""

from functools import lru_cache

from graph.search import Statement
from kb.language.clauses.implications import OVER_VERB
from kb.language.clauses.nominals import EVENT_NOUNS
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.text.stems import Stemmer
from kb.language.text.tokens import word_texts
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.gathering.turns import Act

STEM_LETTERS = 8  # so that "bankrupt" is "bankruptcy"

SAYING = w.wordset("say tell add note state explain comment remark reply write ask quote cite describe speak talk")
STATES = w.wordset(
    """be have do include own remain seem appear know believe think want need like love hope expect mean feel belong
    contain consist involve base locate continue look face follow"""
)

_LIGHT = w.wordset("make give take announce complete launch begin start hold submit tender confirm conduct")
_RECURRING = frozenset((*w.CHANGE_VERBS, *senses.RAISE, *senses.LOWER, "meet", "visit", "report", "pay", "declare"))
_KINDS = {"stative": 0.4, "cognition": 0.5, "emotion": 0.3, "perception": 0.4, "communication": 0.7, "body": 0.7}


def is_eventful(statement: Statement) -> bool:
    """Not so a remark or a state."""
    verb = statement.verb.partition(" ")[0]
    return not (verb in SAYING or verb in STATES or is_leading(statement))


def is_leading(statement: Statement) -> bool:
    """Whether its verb only leads to another: "agreed to", "announced that"."""
    governs = statement.verb in OVER_VERB and _following(statement) == "to"
    return not statement.filling("object") and (governs or statement.verb in w.SPEECH_VERBS)


def _following(statement: Statement) -> str:
    """The word after its verb."""
    return "".join(statement.passage.text[statement.start : statement.start + 40].split()[1:2]).strip(".,")


class Acts:
    """For `ws.keep`."""

    def __init__(self, ws: Workspace) -> None:
        self._wordnet = ws.keep(load_wordnet)
        self._stemmer = Stemmer(self._wordnet)
        self._act, self.weight = lru_cache(10_000)(self._read_act), lru_cache(10_000)(self._weight)

    def stems(self, text: str) -> frozenset[str]:
        return frozenset(self._stem(word) for word in word_texts(text) if word.lower() not in w.CLOSED)

    def of(self, statement: Statement) -> Act:
        """That of a light verb is in its object: "made an offer", "announced her resignation", "went bankrupt"."""
        nouns = [each.head.lower() for each in statement.filling("object") if not each.named]
        if statement.verb in ("go", "become"):
            nouns = [each.head.lower() for each in statement.filling("attribute", "object") if not each.named]
        if nouns and (statement.verb in _LIGHT or statement.verb in ("go", "become")):
            return self._act(EVENT_NOUNS.get(nouns[0], nouns[0]).replace("_", " "))
        phrasal = f"{statement.verb} {_following(statement)}"  # the parser may miss a particle
        return self._act(phrasal if len(senses.synonyms(phrasal)) > 1 else statement.verb)

    def _stem(self, word: str) -> str:
        stem = word if " " in word else self._stemmer.stem(word)
        return stem[:STEM_LETTERS] if stem.isalpha() else stem

    def _read_act(self, verb: str) -> Act:
        same = senses.synonyms("buy" if verb == "acquire" else verb)
        nouns = [noun for noun, stated in EVENT_NOUNS.items() if stated.replace("_", " ") in (verb, *same)]
        usual = self._wordnet.senses(verb, "verb")[:1]
        implied = [other for sense in usual for other in self._wordnet.related(sense, "@", ">")]
        implied += [other for sense in implied for other in self._wordnet.related(sense, "@", ">")]
        akin = [word for sense in (*usual, *implied) for word in sense.words if word not in _LIGHT]
        akin += (*senses.NOUNS.get(verb, "").split(), *(senses.CANCELLING if verb in senses.CANCELLING else ()))
        synonyms = frozenset(map(self._stem, (verb, *same, *nouns)))
        return Act(
            self._stem(verb), synonyms, frozenset(map(self._stem, akin)), verb in _RECURRING, verb in senses.MUTUAL
        )

    def _weight(self, verb: str) -> float:
        """By the kind of its usual sense: thinking, feeling and speaking are seldom turns."""
        if verb in SAYING:
            return 0.1
        usual = self._wordnet.senses(verb, "verb")[:1]
        return _KINDS.get(usual[0].category.removeprefix("verb."), 1.0) if usual else 1.0
