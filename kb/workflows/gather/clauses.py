"""A stored event as a short English clause that stands alone: "Oren Vask resigned as mayor"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from graph.search import Argument, Statement
from kb.language.lexicon import words as w
from kb.language.lexicon.inflection import Inflector
from kb.workflows.gather.accounts import status_of
from kb.workflows.gather.predicates import Piece, locate, predicate
from kb.workflows.gather.verb_groups import Presentation, WrittenVerb, read_group, worded
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Stage

LONGEST = 26  # words

_NO_NAMES: Mapping[str, str] = {}
_STANDING_IN = w.RELATIVES | {*w.PRONOUNS, *w.POSSESSIVES}
_PLURAL = (" are ", " were ", " have ")
_NEGATIVE = re.compile(r"(?:no|not|never|neither|none|nobody|nothing)\b(?!\.)", re.I)
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|[Oo]ur|me|us)\b")
_POINTER = re.compile(
    r"\b(?:it(?! (?:will|would|has|had|is|was|\w+ed)\b)|him|them|this|these|those|here|there)\b"
    r"|\b(?:her|that|so|one|some)$"
)
_SUBORDINATE = re.compile(r"\b(?:after|since|when|before|until|because|which)(?: [A-Z][\w.]+)* $", re.I)
_MODIFIER = re.compile(r" (?:in|for|at|from|on|with|to|against|between)(?: (?!that|which|who|\w+day)[\w.'’-]+){1,5} ")
_DEBRIS = re.compile(r"[a-zA-Z]/[A-Z][a-z]+ [A-Z]|\) ")  # a photograph's credit or a dateline, taken for part of a name
_THIRD = re.compile(r"\b(?:he|she|they|his|her|its|their)\b", re.I)


class Phrasing(NamedTuple):
    text: str
    form: Presentation  # how the sentence tells it
    clear: bool  # whether it is whole, and no word in it points at something outside
    end: int  # of the words taken from the sentence


def load_inflector(ws: Workspace) -> Inflector:
    """For `ws.keep`."""
    return Inflector(ws.keep(load_wordnet))


def together(statements: Iterable[Statement]) -> list[Statement]:
    """One for each verb in a text: "Ann and Bo met" is stored as two events."""
    found: dict[tuple[str, int, str], Statement] = {}
    for each in statements:
        known = found.setdefault(key := (each.passage.node, each.start, each.verb), each)
        found[key] = known._replace(arguments=tuple(dict.fromkeys((*known.arguments, *each.arguments))))
    return list(found.values())


def clause_of(
    statement: Statement,
    verbs: Inflector,
    status: Stage | None = None,
    names: Mapping[str, str] = _NO_NAMES,
    keep: frozenset[str] = frozenset(),
) -> Phrasing:
    """`names` gives the spelling for an entity's key, and the parties whose keys are in `keep` are never cut off."""
    if statement.passage.report.tabular:
        return Phrasing(statement.passage.text, "past", True, len(statement.passage.text))
    status, group = status or status_of(statement), read_group(statement, verbs)
    pieces = _pieces(statement, names, keep)
    passive = _is_passive(statement, group, pieces)
    if passive and not group.passive:
        group = group._replace(form="aside", tensed=False)
    opening, rest = _parted(statement, pieces, passive)
    subject = _subject(statement, group, opening)
    after = max([group.end, *(piece.end for piece in opening if piece.start - group.end in (1, 2))])  # "came Ann"
    ending = predicate(statement, after, rest, dated=status == "done" and statement.dated, tensed=group.tensed)
    refuted = status == "denied" and statement.modality == "denied" and "denied" not in group.effects
    if refuted or (status == "denied" and any(map(_NEGATIVE.match, (ending.text, *(each.text for each in pieces))))):
        statement = statement._replace(negated=False, modality="actual" if refuted else statement.modality)
        status = "planned" if "planned" in group.effects else status_of(statement)  # other words carry the denial
    verb = worded(group, statement, status, verbs, passive=passive, plural=_is_plural(statement, opening))
    text = " ".join(filter(None, (subject or "someone", verb, ending.text)))
    clear = ending.whole and text.count(" ") < LONGEST and _stands_alone(subject, ending.text)
    form = "aside" if opening and _SUBORDINATE.search(statement.passage.text, 0, opening[0].start) else group.form
    return Phrasing(_capitalised(f"reports that {text} were denied" if refuted else text), form, clear, ending.end)


def _pieces(statement: Statement, names: Mapping[str, str], keep: frozenset[str]) -> list[Piece]:
    """Without a subject that is a mere pronoun, if the clause can do without: "He sued Acme" is "Acme was sued"."""
    pieces = []
    for each in statement.arguments:
        start, text = locate(statement, each), _text(each, names)
        if not (
            each.role == "subject" and text in w.PRONOUNS and statement.filling("object") and statement.verb != "be"
        ):
            pieces.append(Piece(each.role, start, start + len(each.mention), text, each, each.key in keep))
    return pieces


def _text(argument: Argument, names: Mapping[str, str]) -> str:
    """A name in place of its titles and pronouns, and any other mention as it would stand within a sentence."""
    mention, lower, entity = argument.mention, argument.mention.lower(), argument.entity
    if lower.endswith(("self", "selves")) and argument.role != "subject":
        return mention
    if argument.named and not re.search(rf"['’]s? {re.escape(entity)}", mention):  # but "Acme's Leeds Works"
        entity += "s" * mention.endswith(f"{entity}s")  # a name is stored in the singular
        return "the " * lower.startswith(f"the {entity.lower()}") + names.get(argument.key, entity)
    if lower in _STANDING_IN - {"her"} and entity.lower() not in w.CLOSED:  # "her" may only say whose
        return f"the {entity}"
    opening = mention.partition(" ")[0]
    return mention[0].lower() + mention[1:] if opening.istitle() and opening.lower() in w.CLOSED - {"i"} else mention


def _parted(statement: Statement, pieces: Sequence[Piece], passive: bool) -> tuple[list[Piece], list[Piece]]:
    """Those that go before the verb, and those after it."""
    opening = [piece for piece in pieces if piece.role == ("object" if passive else "subject")]
    opening = [piece for piece in opening if piece.start < statement.start] or opening
    keys, rest = {piece.argument.key for piece in opening}, []
    for piece in pieces:
        spare = piece in opening or (passive and piece.role == "object" and not piece.kept)
        if not (spare or (piece.role == "of" and any(map(piece.is_within, opening)))):
            role = "by" if piece.role == "subject" else piece.role
            rest.append(piece._replace(role=role, kept=piece.kept and piece.argument.key not in keys))
    return opening, rest


def _is_passive(statement: Statement, group: WrittenVerb, pieces: Sequence[Piece]) -> bool:
    """Also where nothing says who did it: "the mill sold in May", "Ann's arrest"."""
    subjects, objects = ([each for each in pieces if each.role == role] for role in ("subject", "object"))
    if not (objects and subjects):
        return bool(objects)
    fronted = min(each.start for each in objects) < statement.start and not statement.nominal and statement.verb != "be"
    return fronted and (group.passive or statement.passage.text.endswith("by ", 0, subjects[0].start))


def _subject(statement: Statement, group: WrittenVerb, opening: Sequence[Piece]) -> str:
    """A common noun keeps a phrase that stands between it and its verb: "Shares in Acme"."""
    for first in opening[:1]:
        if not first.argument.named and (phrase := _MODIFIER.fullmatch(statement.passage.text, first.end, group.start)):
            return first.text + phrase[0].rstrip()
    texts = list(dict.fromkeys(piece.text for piece in sorted(opening, key=lambda piece: piece.start)))
    return " and ".join(filter(None, (", ".join(texts[:-1]), *texts[-1:])))


def _is_plural(statement: Statement, opening: Sequence[Piece]) -> bool:
    if len({piece.text for piece in opening}) != 1:
        return bool(opening)
    argument = opening[0].argument
    if argument.named:
        return argument.entity.endswith("s") and statement.passage.text.startswith(_PLURAL, opening[0].end)
    singular = re.search(rf"\b{re.escape(argument.head)}\b", argument.mention, re.I)
    return argument.head.lower() in ("people", "police", "they", "we") or not singular


def _stands_alone(subject: str, ending: str) -> bool:
    """A "his" or "she" is taken for the subject, where that has a name."""
    if (
        not subject
        or _SPEAKER.search(f"{subject} {ending}")
        or _POINTER.search(ending)
        or _POINTER.search(f"{subject}.")
    ):
        return False
    if _DEBRIS.search(subject):
        return False
    nameless = subject.islower()
    return not (subject in w.CLOSED or _THIRD.search(subject) or (nameless and re.search(r"\bs?he\b", ending)))


def _capitalised(text: str) -> str:
    """But not "iPhone"."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first == first.lower() else text
