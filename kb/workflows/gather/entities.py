"""One entity across documents: which names are one, and what kind of thing it is."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from graph.entities import entity_keys, identify
from kb.language.lexicon.gazetteer import ORGANISATION_WORDS, PLACES
from kb.workflows.gather.terms import not_found
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.names import entity_key

Kind = Literal["person", "organisation", "place"]


class Entity(NamedTuple):
    key: str  # the same for all its spellings
    name: str  # its fullest usual spelling
    keys: tuple[str, ...]  # of its stored Entity nodes
    kind: Kind | None


def entities_of(ws: Workspace, names: Iterable[str]) -> dict[str, Entity]:
    """The entity of each proper name, as stored on a mention or read from a text."""
    asked = list(dict.fromkeys(names))
    pairs = zip(asked, identify(ws.graph, asked), strict=True)
    return {name: Entity(min(k.keys), max([name, *k.names], key=len), tuple(k.keys), _kind(name)) for name, k in pairs}


def find_entity(ws: Workspace, name: str) -> Entity:
    """The entity that a user means by `name`, typed in any case."""
    if not entity_keys(ws.graph, name):
        raise not_found(ws, "entity", name)
    return entities_of(ws, [name])[name]


def are_of_kind(ws: Workspace, entities: Sequence[Entity], noun: str) -> list[bool | None]:
    """Whether each is a `noun`, such as a "country" or a "bank". None when nothing says."""
    wordnet = ws.keep(load_wordnet)
    wanted = {sense for lemma in wordnet.lemmas(noun, "noun") for sense in wordnet.senses(lemma, "noun")}
    known = ([kind for sense in wordnet.senses(e.name, "noun") for kind in wordnet.ancestors(sense)] for e in entities)
    return [not wanted.isdisjoint(kinds) if kinds else None for kinds in known]


def place_of(ws: Workspace, text: str) -> str | None:
    """The country that a demonym or a name stands for: "Netherlands" for "Dutch"."""
    wordnet = ws.keep(load_wordnet)
    pertaining = [noun for sense in wordnet.senses(text, "adj")[:1] for noun in wordnet.related(sense, "\\")]
    places = (sense for sense in (*pertaining, *wordnet.senses(text, "noun")) if sense.category == "noun.location")
    return next((place.words[0].title() for place in places), None)


def _kind(name: str) -> Kind | None:
    if entity_key(name) in PLACES:
        return "place"
    return None if ORGANISATION_WORDS.isdisjoint(name.lower().split()) else "organisation"
