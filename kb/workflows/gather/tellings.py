"""What a sentence tells of some names: a clause, its words, its day, and how prominently it is told."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from graph.search import Statement
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.text.dates import resolve
from kb.language.text.times import find_times, read_time
from kb.results import Evidence
from kb.workflows.ask.ranking import wording
from kb.workflows.ask.restatements import restatements
from kb.workflows.gather.accounts import Stated, account_of, calls_off, evidence_for, joined, party_of, status_of
from kb.workflows.gather.acts import Acts
from kb.workflows.gather.clauses import Phrasing, clause_of, load_inflector, together
from kb.workflows.gather.entities import Entity
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Occurrence, Party, When
from reasoning.gathering.turns import Telling, Turn

OPENING = 4  # sentences, within which what is told with no date is taken for the day's news
PASSING_DAYS = 3  # a weekday that is further back, and not the event's own, is more likely one to come

_FORMS = {"past": 1.0, "aside": 0.6, "present": 0.2}
_RECENT = re.compile(rf"\b(?:{'|'.join(w.WEEKDAYS)}|yesterday|today)\b(?!['’])", re.I)
_OPENING_TIME = re.compile(r"\W*(?:(?:In|On|Back in) (?=\d|[A-Z])|(?=Last ))")
_FURNITURE = re.compile(r"\b[A-Z]{4,} [A-Z]{4,}\b|\w/[A-Z]\w+ ?\w*/|[^.!?\"”’')\]]$|\|")


class Teller:
    """Reads statements for what they tell of all of `entities`."""

    def __init__(self, ws: Workspace, entities: Sequence[Entity]) -> None:
        self._ws, self._entities = ws, entities
        self._acts, self._verbs = ws.keep(Acts), ws.keep(load_inflector)
        self._names = {key: entity.name for entity in entities for key in entity.keys}
        self._own = self._acts.stems(" ".join(entity.name for entity in entities))

    def tellings(
        self, statements: Iterable[Statement], titles: Mapping[str, str | None], wanted: Callable[[Statement], bool]
    ) -> list[Telling[Stated]]:
        """`statements` are all those of their sentences, and `titles` the headlines, by a sentence's node."""
        sentences: dict[str, list[Statement]] = defaultdict(list)
        for each in together(statements):
            sentences[each.passage.node].append(each)
        told = [
            (self._account(each, beside), each, phrasing)
            for beside in sentences.values()
            for each, phrasing in self._clauses(beside, wanted)
        ]
        accounts = joined(self._ws, [account for account, _, _ in told])
        return [
            self._telling(account, each, phrasing, titles.get(each.passage.node) or "")
            for account, (_, each, phrasing) in zip(accounts, told, strict=True)
        ]

    def _clauses(
        self, sentence: Sequence[Statement], wanted: Callable[[Statement], bool]
    ) -> Iterator[tuple[Statement, Phrasing]]:
        """Without those that another holds, as "made an offer to buy it" holds the buying."""
        found: list[tuple[Statement, Phrasing]] = []
        for each in sorted(sentence, key=lambda each: each.start):
            if not (wanted(each) and any(argument.key in self._names for argument in each.arguments)):
                continue
            status = status_of(each, sentence)
            phrasing = clause_of(each, self._verbs, status, self._names, frozenset(self._names))
            outer = found[-1] if found and found[-1][1].clear and each.start < found[-1][1].end else None
            if outer and status == "called off" and calls_off(outer[0]):
                found[-1] = each._replace(date=outer[0].date, dated=outer[0].dated, precision=outer[0].precision), outer[1]
            elif not (outer and phrasing.form == "aside") and self._names_all(each, phrasing):
                found.append((each, phrasing))
        return iter(found)

    def _names_all(self, statement: Statement, phrasing: Phrasing) -> bool:
        keys = {each.key for each in statement.arguments}
        return all(entity.name in phrasing.text or not keys.isdisjoint(entity.keys) for entity in self._entities)

    def _account(self, statement: Statement, beside: Sequence[Statement]) -> Account[Stated]:
        """A sale is its buyer's purchase, and synonyms are one verb."""
        plain = _as_purchase(statement)
        verb = next((group[0] for group in senses.SYNONYMS if plain.verb in group), plain.verb)
        parties: dict[str, Party] = {}
        for argument in sorted(plain.arguments, key=lambda each: each.key not in self._names):
            if argument.role != "time":
                parties.setdefault(argument.role, party_of(argument))
        mentions = tuple(each.mention for each in statement.arguments if each.key in self._names)
        return account_of(verb, parties, Stated(statement.passage, statement, mentions), status_of(statement, beside))

    def _telling(self, account: Account[Stated], statement: Statement, phrasing: Phrasing, title: str) -> Telling[Stated]:
        acts, plain = self._acts, _as_purchase(statement)
        act, headline = acts.of(plain), acts.stems(title)
        words = acts.stems(phrasing.text) - self._own - acts.stems(statement.verb) - act.synonyms
        objects = words & acts.stems(" ".join(f"{each.mention} {each.entity}" for each in plain.filling("object")))
        roles = {each.role for each in plain.arguments if each.key in self._names}
        side = next((role for role in ("subject", "object") if role in roles), "")
        dated = account.happened and account.status not in ("planned", "possible")
        news = None if dated else _news(account, statement, phrasing)
        weight = acts.weight(statement.verb) * _prominence(statement, bool(dated or news)) * _clarity(account, phrasing)
        weight *= (1.0 if side or roles & {"with", "against"} else 0.35) * (1.0 if words else 0.6)
        echoes = (not self._own.isdisjoint(headline), not act.synonyms.isdisjoint(headline), len(words & headline) > 1)
        weight *= 1 + sum(echoes) / 3
        return Telling(account, phrasing.text, weight, news, act, words, objects, side, wording(statement.passage.text))


def evidence_of_turn(turn: Turn[Stated]) -> list[Evidence]:
    """First the sentence that its text is taken from."""
    own, whole = (evidence_for(Occurrence([each.account for each in some])) for some in ([turn.best], turn.tellings))
    return [*own, *(each for each in whole if (each.document, each.text) != (own[0].document, own[0].text))]


def _as_purchase(statement: Statement) -> Statement:
    if statement.verb not in (*senses.SELL, "acquire"):
        return statement
    return next((each for each in restatements(statement) if each.verb == "buy" and each.filling("subject")), statement)


def _prominence(statement: Statement, timed: bool) -> float:
    """News comes first in an article, with its day, and neither in a quotation nor in a caption."""
    text, position = statement.passage.text, statement.passage.position
    before = text[: statement.start]
    quoted = before.count('"') % 2 or before.count("“") > before.count("”")
    early = max(1 / (1 + position / 2), 0.4 if timed else 0.15)
    return early * (0.2 if quoted else 1.0) * (0.2 if _FURNITURE.search(text) else 1.0)


def _clarity(account: Account[Stated], phrasing: Phrasing) -> float:
    """An object such as "it" or "the company" says little, or may have been given the wrong name."""
    statement = account.source.statement
    objects = statement.filling("object") if statement else []
    unsure = any(party_of(each).vague or (each.named and each.mention.islower()) for each in objects)
    return _FORMS[phrasing.form] * (1.0 if phrasing.clear else 0.15) * (0.7 if unsure else 1.0)


def _news(account: Account[Stated], statement: Statement, phrasing: Phrasing) -> When | None:
    """A time that opens the sentence, or a recent day in it, as in "said on Monday"; else the day of an early report."""
    text, written = statement.passage.text, statement.passage.report.date
    if phrasing.form == "aside" and account.status == "done":
        return None
    opening, recent = _OPENING_TIME.match(text), _RECENT.search(text)
    if opening and (found := next(find_times(text), None)) and found.start() == opening.end():
        if days := resolve(read_time(found[0]), written):
            return When(days.first, days.last, days.iso)
    elif recent and written and (days := resolve(read_time(recent[0]), written)):
        return When(days.first, days.last, days.iso) if (written - days.first).days <= PASSING_DAYS else account.reported
    return account.reported if statement.passage.position <= OPENING else None
