"""A user's queries, in their own names and verbs, put to the forecaster."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from kb.sources.layout import clean
from kb.workflows.predict.dated.chronicle import Chronicle, open_chronicle
from kb.workflows.predict.dated.edges import learn_edges, read_edits
from kb.workflows.predict.dated.results import DatedForecast, DatedPrediction, DatedQuery
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.limits import NAME_CHARACTERS, check_length
from reasoning.prediction.dated.features import Asked, Eve
from reasoning.prediction.dated.forecaster import Case, Forecaster
from reasoning.prediction.vectors import one_thread
from reasoning.scope import Scope

ALL_EXPLAINED, EXPLAINED = 20, 10  # of a list that is longer than the first, so many predictions get evidence
FAINT = 0.01
NO_BASIS = f"No basis: nothing is even {FAINT:.0%} likely."
EMPTY = "No basis: there is no dated event{}. Add some with `kb ingest events` or `kb ingest files`."


class _Wanted(NamedTuple):
    day: int
    name: str
    verb: str | None
    side: int  # 0 when the name is the subject's, and 1 when it is the object's


def forecast(ws: Workspace, queries: Sequence[DatedQuery], top: int, scope: Scope) -> list[DatedForecast]:
    if top < 1:
        raise InputError(f"A forecast has at least 1 prediction; not {top}.")
    wanted = [_checked(DatedQuery(**query) if isinstance(query, Mapping) else DatedQuery(*query)) for query in queries]
    chronicle = open_chronicle(ws, scope)
    if not scope:
        learn_edges(ws, chronicle)
    forecasting = _Forecasting(ws, chronicle, top, " in this scope" if scope else "")
    with one_thread():  # in this order, each day and each name is prepared once
        found = {each: forecasting.ranked(each) for each in sorted(set(wanted), key=lambda each: each[:2])}
    evidence = chronicle.evidence(case for _, cases in found.values() for some in cases for case in some)
    for result, cases in found.values():
        for prediction, some in zip(result.predictions, cases, strict=False):
            prediction.evidence = [evidence[case] for case in some if case in evidence]
    return [found[each][0] for each in wanted]


def _checked(query: DatedQuery) -> _Wanted:
    if (query.subject is None) == (query.object is None):
        raise InputError("Give either a subject or an object: the forecast ranks the other.")
    name = (query.subject or query.object or "").strip()
    if not name:
        raise InputError("The name is empty.")
    verb = check_length((query.verb or "").strip(), NAME_CHARACTERS, "The verb") or None
    return _Wanted(_day(query.date), check_length(name, NAME_CHARACTERS, "The name"), verb, int(query.subject is None))


def _day(date: datetime.date | str | None) -> int:
    if not isinstance(date, str):
        return date.toordinal() if date else datetime.date.max.toordinal() + 1
    try:
        return datetime.datetime.fromisoformat(date.strip()).toordinal()
    except ValueError:
        raise InputError(f"{date[:60]!r} is not a day in ISO 8601. Write it as 2024-04-03.") from None


class _Terms:
    """Names or verbs, found as they are written, else in any case, else by their `other` forms."""

    def __init__(self, numbers: Mapping[str, int], other: Callable[[str], Sequence[str]]) -> None:
        self._numbers, self._other = numbers, other

    @cached_property
    def _loose(self) -> dict[str, int]:
        return {clean(term).casefold(): number for term, number in reversed(list(self._numbers.items()))}

    def find(self, term: str, known: int) -> int:
        """Its number, if it is among the first `known`; else -1."""

        def numbers() -> Iterator[int]:
            yield self._numbers.get(term, known)
            yield self._loose.get(clean(term).casefold(), known)
            yield from (self._numbers.get(form, known) for form in self._other(term))

        return next((number for number in numbers() if number < known), -1)


class _Forecasting:
    def __init__(self, ws: Workspace, chronicle: Chronicle, top: int, within: str) -> None:
        self._ws, self._top, self._within, self._from_text = ws, top, within, chronicle.from_text
        self._history = history = chronicle.history
        self._forecaster: Forecaster = chronicle.forecaster(read_edits(ws, chronicle))
        self._names = _Terms(history.numbers, self._full_names)
        self._verbs = _Terms(history.verb_numbers, self._plain_verbs)

    def ranked(self, wanted: _Wanted) -> tuple[DatedForecast, list[list[Case]]]:
        """The forecast without its evidence, and the cases for that."""
        history, forecaster = self._history, self._forecaster
        dated = wanted.day <= datetime.date.max.toordinal()
        when = (f" before {datetime.date.fromordinal(wanted.day)}" if dated else "") + self._within
        if not (count := history.before(wanted.day)):
            return DatedForecast(note=EMPTY.format(when)), []
        eve = forecaster.eve(count)
        asked = self._asked(eve, wanted)
        guesses = (forecaster.partners if wanted.verb else forecaster.events)(eve, asked, self._top)
        predictions = []
        for relation, partner, probability in guesses:
            verb = history.verbs[relation // 2] if relation >= 0 else str(wanted.verb)
            subject, object_ = (asked.name, history.names[partner])[:: -1 if wanted.side else 1]
            predictions.append(DatedPrediction(subject, verb, object_, float(f"{probability:.5g}")))
        explained = guesses if self._top <= ALL_EXPLAINED else guesses[:EXPLAINED]
        weak = [NO_BASIS] if not guesses or guesses[0].probability < FAINT else []
        note = " ".join([*_notes(wanted, asked, when), *weak]) or None
        return DatedForecast(predictions, note), [forecaster.cases(eve, asked, guess) for guess in explained]

    def _asked(self, eve: Eve, wanted: _Wanted) -> Asked:
        actor = self._names.find(wanted.name, eve.size)
        verb = self._verbs.find(wanted.verb, len(eve.habits)) if wanted.verb else -1
        return Asked(self._history.names[actor] if actor >= 0 else wanted.name, actor, 2 * verb + wanted.side)

    def _full_names(self, name: str) -> list[str]:
        if not self._from_text:
            return []
        from kb.workflows.gather.entities import entities_of

        return [entities_of(self._ws, [name])[name].name]

    def _plain_verbs(self, verb: str) -> list[str]:
        if not self._from_text:
            return []
        from kb.workflows.loaders import load_wordnet
        from kb.workflows.predict.dated.reading import usual_verb

        first, *rest = verb.lower().split()
        lemmas = [first, *self._ws.keep(load_wordnet).lemmas(first, "verb")]
        return [usual_verb(" ".join((lemma, *words))) for words in (rest, rest[:-1]) for lemma in lemmas]


def _notes(wanted: _Wanted, asked: Asked, when: str) -> Iterator[str]:
    if asked.actor < 0:
        yield f"{wanted.name!r} has no dated event{when}, so this rests on what others do."
    elif asked.name != wanted.name:
        yield f"{wanted.name!r} is taken for {asked.name!r}."
    if wanted.verb and asked.relation < 0:
        yield f"No dated event{when} has the verb {wanted.verb!r}, so this ranks partners in anything."
