"""One entity across documents: which names are one, and what kind of thing it is."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from graph.entities import Sought, stored_keys, written_names
from kb.workflows.gather.identities import English, Names
from kb.workflows.gather.terms import not_found
from kb.workspace import Workspace
from reasoning.errors import InputError, NotFoundError
from reasoning.gathering.expansions import dominates
from reasoning.gathering.spellings import EntityKind, Spelling
from reasoning.limits import NAME_CHARACTERS, check_length
from reasoning.names import common_key, entity_key

LISTED_READINGS = 8


class Entity(NamedTuple):
    key: str  # the same for all its spellings
    name: str  # its fullest usual spelling
    keys: tuple[str, ...]  # of its stored Entity nodes; none for a name that the archive lacks
    kind: EntityKind | None
    spellings: tuple[Spelling, ...] = ()  # each with its name and its number of mentions
    others: tuple[str, ...] = ()  # names declared to be someone else's, which a mention under `keys` may yet have

    @property
    def mentions(self) -> int:
        return _mentions(self.spellings)


def _mentions(spellings: Iterable[Spelling]) -> int:
    return sum(spelling.mentions for spelling in spellings)


def entities_of(ws: Workspace, names: Iterable[str]) -> dict[str, Entity]:
    """The entity of each proper name, as stored on a mention or read from a text."""
    asked = list(dict.fromkeys(names))
    return described(ws, Names(ws, asked), asked) if asked else {}


def described(ws: Workspace, archive: Names, names: Sequence[str]) -> dict[str, Entity]:
    """The entities of some of the names that `archive` was opened with."""
    joined = {name: archive.joining.named(name).spellings for name in names}
    groups = {spellings[0].key: spellings for spellings in joined.values()}
    kinds = _kinds(archive, groups)
    written = written_names(ws.graph, [key for key, spellings in groups.items() if spellings[0].mentions])
    entities = {}
    for name, spellings in joined.items():
        head, known = spellings[0], archive.known_as(name)
        usual = written.get(head.key, [head.name])[0] if known.identity == head.key and not known.others else None
        stored = tuple(each for each in spellings if each.stored)
        shown = usual or (name if head.key == known.keys[0] else head.name)
        keys = tuple(each.key for each in stored)
        entities[name] = Entity(known.identity, shown, keys, kinds[head.key], stored, tuple(known.others))
    return entities


def _kinds(archive: Names, groups: dict[str, list[Spelling]]) -> dict[str, EntityKind | None]:
    """By the first spelling that shows one. Mentions are read only where no name does."""
    judge = archive.english.kinds
    plain = {key: (each._replace(key=each.plain_key) for each in spellings) for key, spellings in groups.items()}
    kinds = {key: next(filter(None, map(judge.by_name, spellings)), None) for key, spellings in plain.items()}
    unsure = [key for key, kind in kinds.items() if kind is None]
    archive.study([spelling for key in unsure for spelling in groups[key]])
    for key in unsure:
        kinds[key] = next(filter(None, (judge.of_name(each, archive.usage(each)) for each in groups[key])), None)
    return kinds


def find_entity(ws: Workspace, name: str) -> Entity:
    """The entity that a user means by `name`, typed in any case.

    A short form that is joined to nothing means the reading that has nearly all the mentions, and twice its own.
    """
    if not any(character.isalnum() for character in name):
        raise InputError(f"A name needs a letter or a digit; not {name!r}.")
    archive = Names(ws, [check_length(name, NAME_CHARACTERS, "A name")])
    if archive.joining.named(name).spellings[0].is_tabled:
        return stored_entity(ws, archive, name)
    rivals, own = archive.joining.rivals(entity_key(name)), archive.joining.entity(entity_key(name)).spellings[0]
    if rivals and rivals[0].mentions > 2 * own.mentions and dominates(rivals[0].mentions, _mentions(rivals[1:])):
        return entities_of(ws, [rivals[0].name])[rivals[0].name]
    if own.mentions <= _mentions(rivals):
        _refuse_ambiguous(archive, name)
    return stored_entity(ws, archive, name)


def stored_entity(ws: Workspace, archive: Names, name: str) -> Entity:
    entity = described(ws, archive, [name])[name]
    if not entity.keys:
        _refuse_ambiguous(archive, name)
        if find_term(ws, name).keys:
            raise NotFoundError(f"{name!r} is stored as a common noun, not a name. `kb events` lists what involves it.")
        raise not_found(ws, "entity", name, readings=[rival.name for rival in archive.joining.rivals(entity_key(name))])
    return entity


def _refuse_ambiguous(archive: Names, name: str) -> None:
    if len(rivals := archive.joining.rivals(entity_key(name))) > 1:
        listed = [f"{rival.name} ({rival.mentions:,})" for rival in rivals[:LISTED_READINGS]]
        more = f" and {len(rivals) - len(listed)} more" if len(rivals) > len(listed) else ""
        raise InputError(f"{name!r} may be, with their mentions: {', '.join(listed)}{more}. Give one of these names.")


def find_term(ws: Workspace, term: str) -> Sought:
    """What `term` stands for as a proper name and as a common noun; perhaps nothing.

    A stored short form with several readings stands for its own mentions.
    """
    archive = Names(ws, [term])
    entity, common = described(ws, archive, [term])[term], stored_keys(ws.graph, [common_key(term)])
    if common and term.islower():
        # "who" and "sun" are no acronyms here
        own = [each.key for each in entity.spellings if each.plain_key == entity_key(term)]
        return Sought(term, [*common, *own])
    if not (entity.keys or common):
        _refuse_ambiguous(archive, term)
    return Sought(entity.name, [*entity.keys, *common], entity.others)


def are_of_kind(ws: Workspace, entities: Sequence[Entity], noun: str) -> list[bool | None]:
    """Whether each is a `noun`, such as a "country" or a "bank". None when nothing says.

    The noun may be plural. Of "oil company", which WordNet lacks, only "company" is judged.
    """
    archive = Names(ws)
    wordnet, words = archive.english.proper.wordnet, noun.lower().split() or [""]
    lemmas = wordnet.lemmas(" ".join(words), "noun") or wordnet.lemmas(words[-1], "noun") or words[-1:]
    lemma = max(lemmas, key=lambda each: wordnet.frequency(each, "noun")) if words[-1] != "people" else "person"
    archive.study([spelling for entity in entities for spelling in entity.spellings])

    def judge(entity: Entity) -> bool | None:
        names = [Spelling(entity_key(entity.name), entity.name), *entity.spellings]
        return archive.english.kinds.are(lemma, entity.kind, names, map(archive.usage, entity.spellings))

    return list(map(judge, entities))


def place_of(ws: Workspace, text: str) -> str | None:
    """The country that a demonym or a name stands for: "Netherlands" for "Dutch"."""
    return ws.keep(English).proper.country(entity_key(text))
