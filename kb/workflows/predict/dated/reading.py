"""The archive's dated facts as occurrences. Only documents that are new since the last time are read."""

import calendar
import datetime
from collections.abc import Iterator
from functools import cache
from typing import Any

from graph import dated, histories
from graph.dated import DatedFact
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.workspace import Workspace
from reasoning.documents import Precision
from reasoning.precedence import UNEVENTFUL
from reasoning.prediction.dated.history import Happening
from reasoning.prediction.dated.reports import Reported, first_reports
from reasoning.scope import Scope

TASK = "Reading dated events"
FACTS = "dated facts"


def read_occurrences(ws: Workspace, scope: Scope, suffix: str, checksum: int) -> tuple[list[Reported], bool]:
    """Each occurrence's first report, and whether any is from text. `suffix` tells the scope's cache from others."""
    facts = [
        (f"{key} {at:07}", DatedFact._make(values))
        for key, (_, _, own) in _documents(ws, scope, FACTS + suffix, checksum).items()
        for at, values in enumerate(own)
    ]
    facts = [(place, fact) for place, fact in facts if fact.tabular or _is_telling(fact)]
    names = _joined_names(ws, [fact for _, fact in facts if not fact.tabular])
    return list(first_reports(_reports(facts, names))), bool(names)


def usual_verb(verb: str) -> str:
    """Synonyms in a text are one verb."""
    plain = "buy" if verb == "acquire" else verb
    return next((group[0] for group in senses.SYNONYMS if plain in group), plain)


def _documents(ws: Workspace, scope: Scope, key: str, checksum: int) -> dict[str, list[Any]]:
    """Each document's mark, share of the checksum and facts. What no document accounts for is a user's edit."""
    kept, marks = histories.load(ws.graph, key), dated.document_marks(ws.graph)
    known = kept.content() if kept else {}
    found = {key: own for key, own in known.items() if marks.get(key) == own[0]}

    def read(keys: list[str]) -> str:
        for done, (key, share, facts) in enumerate(dated.facts_of(ws.graph, keys, scope), 1):
            found[key] = [marks[key], share, facts]
            if done % dated.BATCH == 0 or done == len(keys):
                ws.reporter.progress(TASK, done, len(keys))
        return str(checksum - sum(own[1] for own in found.values()))

    old = sorted(found)
    unowned = read(sorted(marks.keys() - found.keys()))
    if kept and unowned != kept.stamp:
        unowned = read(old)
    histories.save(ws.graph, key, histories.Kept.of(unowned, found), FACTS)
    return found


def _is_telling(fact: DatedFact) -> bool:
    """Not so a remark, a party that is only a pronoun, or what is dated after its own report."""
    vague = any(name.lower() in w.CLOSED for name in (fact.subject, fact.object) if not name.isupper())
    return not (vague or fact.verb in UNEVENTFUL or _days(fact.date) > _days(fact.reported, fact.precision))


def _joined_names(ws: Workspace, facts: list[DatedFact]) -> dict[str, str]:
    if not facts:
        return {}
    from kb.workflows.gather.entities import entities_of

    named = {fact.subject for fact in facts if fact.subject_named} | {
        fact.object for fact in facts if fact.object_named
    }
    return {name: entity.name for name, entity in entities_of(ws, sorted(named)).items()}


def _reports(facts: list[tuple[str, DatedFact]], names: dict[str, str]) -> Iterator[Reported]:
    verbs = cache(usual_verb)
    for place, fact in facts:
        subject, verb, object_ = fact.subject, fact.verb, fact.object
        if not fact.tabular:
            subject, verb, object_ = names.get(subject, subject), verbs(verb), names.get(object_, object_)
        if fact.tabular or subject != object_:
            happening = Happening(_days(fact.reported, fact.precision), _days(fact.date), subject, verb, object_)
            yield Reported(happening, fact.dated, place, fact.node)


def _days(date: str, precision: Precision = "day") -> int:
    """The ordinal of the last day of the period that starts on `date`."""
    day = datetime.date.fromisoformat(date[:10])
    if precision != "day":
        month = 12 if precision == "year" else day.month
        day = datetime.date(day.year, month, calendar.monthrange(day.year, month)[1])
    return day.toordinal()
