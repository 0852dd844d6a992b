"""What a user means by the words in the box: a name, a verb, a story, a reader, a log or a question."""

from dataclasses import dataclass
from typing import Literal, cast

from graph.browsing import terms
from graph.entities import nearest_names
from graph.events import stored_verbs
from kb.language.lexicon import words as w
from kb.language.questions.gaps import read_form
from kb.workflows.ask.tools import Tools
from kb.workflows.browse.hubs import known_hubs
from kb.workflows.browse.spellings import UsualNames
from kb.workflows.gather.entities import Entity, find_entity, find_term
from kb.workflows.gather.terms import find_verb, not_found
from kb.workspace import Workspace
from reasoning.errors import InputError, NotFoundError
from reasoning.limits import NAME_CHARACTERS, QUESTION_CHARACTERS, check_length
from reasoning.names import COMMON_MARK

SUGGESTIONS = 8
OWNERS = 1_000  # stories, readers and logs, among which a misspelling is sought

TermKind = Literal["name", "verb", "story", "reader", "log", "question", "table"]


@dataclass(frozen=True)
class FoundTerm:
    kind: TermKind  # a "table" is a question with several gaps
    text: str
    times: int | None = None  # a name's mentions, or a verb's events


def look_up(ws: Workspace, text: str) -> FoundTerm:
    """What ends in a question mark is a question. So is what opens like one, unless it is also a name."""
    text = _typed(text, QUESTION_CHARACTERS)
    first, *rest = text.lower().replace(",", " ").split() or [""]
    if not text.endswith("?"):
        try:
            return stored_term(ws, text)
        except (NotFoundError, InputError):
            if not (rest and (first in w.QUESTION_AUXILIARIES or not w.WH_WORDS.isdisjoint((first, *rest)))):
                raise
    form = read_form(text, ws.keep(Tools).grammar)
    return FoundTerm("table" if form and len(form.gaps) > 1 else "question", text)


def stored_term(ws: Workspace, text: str) -> FoundTerm:
    """A story, reader or log of that name; else the name or the verb, whichever has more events."""
    for owner in _owners(ws, text := _typed(text, NAME_CHARACTERS), SUGGESTIONS):
        if owner.text == text:
            return owner
    party = find_term(ws, text)
    verb = None if party.keys and not text.islower() else _verb(ws, text)
    mentions, events = terms.uses(ws.graph, party.keys, verb)
    if party.keys and (verb is None or mentions >= events):
        return FoundTerm("name", party.name, mentions)
    if verb:
        return FoundTerm("verb", verb, events)
    raise not_found(ws, "entity, verb, story or reader", text, [owner.text for owner in _owners(ws, "", OWNERS)])


def suggest(ws: Workspace, text: str) -> list[FoundTerm]:
    """What the text may be the start of, the commonest first; else the names that are spelled much like it."""
    if not any(map(str.isalnum, text := " ".join(text.split()))) or len(text) > NAME_CHARACTERS:
        return []
    found = terms.completing(ws.graph, text, SUGGESTIONS)
    usual = UsualNames(ws, (each.name for each in found.names))
    names = [FoundTerm("name", each.name, each.times) for each in usual.by_mentions()]
    verbs = [FoundTerm("verb", *each) for each in found.verbs[: SUGGESTIONS // 2 if names else None]]
    common = sorted([*names, *verbs], key=lambda term: -(term.times or 0))
    fitting = [*_owners(ws, text, SUGGESTIONS // 2), *common][:SUGGESTIONS]
    return fitting or [FoundTerm("name", name) for name in nearest_names(ws.graph, text)]


def find_party(ws: Workspace, name: str) -> tuple[Entity, bool]:
    """The entity or the common noun that `name` stands for, and whether it is a proper name."""
    if hub := known_hubs(ws).get(name := _typed(name, NAME_CHARACTERS)):
        return hub, True
    if not (party := find_term(ws, name)).keys:
        return find_entity(ws, name), True  # the one name that it is short for, or else an error that says why not
    named = not party.keys[0].endswith(COMMON_MARK)
    keys = tuple(key for key in party.keys if not (named and key.endswith(COMMON_MARK)))
    return Entity(keys[0], party.name, keys, None, others=tuple(party.others)), named


def stored_verb(ws: Workspace, word: str) -> str:
    if verb := _verb(ws, word := _typed(word, NAME_CHARACTERS)):
        return verb
    raise not_found(ws, "verb", word)


def _verb(ws: Workspace, word: str) -> str | None:
    """A table's verb, as it is written, comes before the lemma that it is a form of."""
    return next(iter(stored_verbs(ws.graph, [word])), None) or find_verb(ws, word)


def _owners(ws: Workspace, text: str, limit: int) -> list[FoundTerm]:
    return [FoundTerm(cast(TermKind, kind), name) for kind, name in terms.owners(ws.graph, text, limit)]


def _typed(text: str, limit: int) -> str:
    if not text.strip():
        raise InputError("Nothing was typed. Give a name, a verb or a question.")
    return check_length(text.strip(), limit, "The text")
