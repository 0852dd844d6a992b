"""A stored event as a short English clause that stands alone: "Oren Vask resigned as mayor"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from graph.search import Argument, Statement
from kb.language.lexicon import words as w
from kb.language.lexicon.inflection import Inflector
from kb.workflows.gather.accounts import status_of
from kb.workflows.gather.predicates import Piece, locate, predicate
from kb.workflows.gather.verb_groups import Form, VerbGroup, read_group, worded
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Stage

LONGEST = 26  # words

_NO_NAMES: Mapping[str, str] = {}
_NEGATIVE = re.compile(r"(?:no|not|never|neither|none|nobody|nothing)\b(?!\.)", re.I)
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Yy]our?|[Mm]y|[Oo]ur|me|us)\b")
_POINTER = re.compile(
    r"\b(?:it(?! (?:will|would|has|had|is|was|\w+ed)\b)|him|them|this|these|those|here|there)\b|\b(?:her|that|so|one|some)$",
    re.I,
)
_SUBORDINATE = re.compile(r"\b(?:after|since|when|before|until|because|which)(?: [A-Z][\w.]+)* $", re.I)
_MODIFIER = re.compile(r" (?:in|for|at|from|on|with|to|against|between)(?: (?!that|which|who|\w+day)[\w.'’-]+){1,5} ")
_THIRD = re.compile(r"\b(?:he|she|they|his|her|its|their)\b", re.I)


class Phrasing(NamedTuple):
    text: str
    form: Form  # how the sentence tells it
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
    status, group = status or status_of(statement), read_group(statement, verbs)
    pieces = [_piece(statement, each, names, keep) for each in statement.arguments]
    if statement.filling("object") and statement.verb != "be":  # "He sued Acme", with no name for him
        pieces = [each for each in pieces if each.role != "subject" or each.text.lower() not in w.PRONOUNS]
    passive = _is_passive(statement, group, pieces)
    if passive and not group.passive:
        group = group._replace(form="aside", tensed=False)
    opening = [piece for piece in pieces if piece.role == ("object" if passive else "subject")]
    opening = [piece for piece in opening if piece.start < statement.start] or opening
    rest = [piece for piece in pieces if piece not in opening and (piece.kept or not passive or piece.role != "object")]
    rest = [piece._replace(role="by") if piece.role == "subject" else piece for piece in rest]
    after = max([group.end, *(piece.end for piece in opening if piece.start - group.end in (1, 2))])
    rest = [piece for piece in rest if piece.role != "of" or not any(piece.is_within(each) for each in opening)]
    subject = _subject(statement, group, opening)
    ending = predicate(statement, after, rest, dated=status == "done" and statement.dated)
    refuted = status == "denied" and statement.modality == "denied" and "denied" not in group.effects
    if refuted or (status == "denied" and any(map(_NEGATIVE.match, (ending.text, *(piece.text for piece in pieces))))):
        statement = statement._replace(negated=False, modality="actual" if refuted else statement.modality)
        status = "planned" if "planned" in group.effects else status_of(statement)
    verb = worded(group, statement, status, verbs, passive=passive, plural=_is_plural(statement, opening))
    text = " ".join(filter(None, (subject or "someone", verb, ending.text)))
    text = f"reports that {text} were denied" if refuted else text
    clear = ending.whole and bool(subject) and text.count(" ") < LONGEST and _stands_alone(subject, ending.text)
    form = "aside" if opening and _SUBORDINATE.search(statement.passage.text, 0, opening[0].start) else group.form
    return Phrasing(_capitalised(text), form, clear, ending.end)


def _piece(statement: Statement, argument: Argument, names: Mapping[str, str], keep: frozenset[str]) -> Piece:
    mention, text = argument.mention, argument.mention
    start = locate(statement, argument)
    reflexive = mention.lower().endswith(("self", "selves")) and argument.role != "subject"
    if argument.named and re.search(rf"['’]s? {re.escape(argument.entity)}", mention):  # "Acme's Leeds Works"
        pass
    elif argument.named and not reflexive:
        text = names.get(argument.key, argument.entity)
        text = f"the {text}" if mention.lower().startswith(f"the {argument.entity.lower()}") else text
    elif mention.lower() in w.PRONOUNS.keys() | w.RELATIVES and argument.entity.lower() not in w.CLOSED:
        text = mention if reflexive else f"the {argument.entity}"
    elif mention.lower() in w.POSSESSIVES and argument.entity.lower() not in w.CLOSED:
        text = f"the {argument.entity}"
    elif (
        mention.partition(" ")[0].lower() in w.CLOSED and mention[:1].isupper() and mention[1:2].lower() == mention[1:2]
    ):
        text = mention if mention == "I" else mention[0].lower() + mention[1:]
    return Piece(argument.role, start, start + len(mention), text, argument, argument.key in keep)


def _is_passive(statement: Statement, group: VerbGroup, pieces: Sequence[Piece]) -> bool:
    """Also where nothing says who did it: "the mill sold in May", "Ann's arrest"."""
    subjects, objects = ([each for each in pieces if each.role == role] for role in ("subject", "object"))
    if not (objects and subjects):
        return bool(objects)
    fronted = min(each.start for each in objects) < statement.start and not statement.nominal and statement.verb != "be"
    return fronted and (group.passive or statement.passage.text.endswith("by ", 0, subjects[0].start))


def _subject(statement: Statement, group: VerbGroup, opening: Sequence[Piece]) -> str:
    """A common noun keeps a phrase that stands between it and its verb: "Shares in Acme"."""
    first, text = next(iter(opening), None), statement.passage.text
    if (
        first
        and not first.argument.named
        and first.end < group.start
        and _MODIFIER.fullmatch(text, first.end, group.start)
    ):
        return first.text + text[first.end : group.start].rstrip()
    texts = list(dict.fromkeys(piece.text for piece in sorted(opening, key=lambda piece: piece.start)))
    return " and ".join(filter(None, (", ".join(texts[:-1]), *texts[-1:])))


def _is_plural(statement: Statement, opening: Sequence[Piece]) -> bool:
    if len({piece.text for piece in opening}) != 1:
        return bool(opening)
    argument = opening[0].argument
    if argument.named:
        return argument.entity.endswith("s") and bool(re.match(r" (?:are|were|have)\b", _after(statement, opening[0])))
    singular = re.search(rf"\b{re.escape(argument.head)}\b", argument.mention, re.I)
    return argument.head.lower() in ("people", "police", "they", "we") or not singular


def _after(statement: Statement, piece: Piece) -> str:
    return statement.passage.text[piece.end : piece.end + 8]


def _stands_alone(subject: str, ending: str) -> bool:
    """A "his" or "she" is taken for the subject, where that has a name."""
    if _SPEAKER.search(f"{subject} {ending}") or _POINTER.search(ending) or _POINTER.search(f"{subject}."):
        return False
    nameless = subject.islower()
    return not (subject in w.CLOSED or _THIRD.search(subject) or (nameless and re.search(r"\bs?he\b", ending)))


def _capitalised(text: str) -> str:
    """But not "iPhone"."""
    first = text.partition(" ")[0]
    return text[0].upper() + text[1:] if first == first.lower() else text
