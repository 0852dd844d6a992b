"""What a sentence tells of some names: a clause, its words, its day, and how prominently it is told."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from graph.search import Argument, Origin, Statement
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.text.dates import resolve
from kb.language.text.times import find_times, read_time
from kb.results import Evidence
from kb.workflows.ask.cancelling import calls_off
from kb.workflows.ask.ranking import wording
from kb.workflows.ask.restatements import restatements
from kb.workflows.gather.accounts import Stated, account_of, evidence_for, party_of, status_of, when_of
from kb.workflows.gather.acts import Acts
from kb.workflows.gather.clauses import Phrasing, clause_of, load_inflector, together
from kb.workflows.gather.entities import Entity, entities_of
from kb.workflows.gather.stated import by_sentence
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Occurrence, Party, Stage, When
from reasoning.gathering.turns import Telling, Turn
from reasoning.names import LEGAL_FORMS, entity_key, name_words

OPENING = 4  # sentences, within which what is told with no date is taken for the day's news
PASSING_DAYS = 3  # a weekday that is further back, and not the event's own, is more likely one to come
JOINED = 6  # other names, whose spellings are sought

_CENTRAL = ("subject", "object", "with", "against")
_FORMS = {"past": 1.0, "aside": 0.6, "ongoing": 0.4, "present": 0.2}
_RECENT = re.compile(rf"\b(?:{'|'.join(w.WEEKDAYS)}|yesterday|today)\b(?!['’])", re.I)
_LONG_AGO = re.compile(r"\b(?:last (?:week|month|year)|(?:weeks?|months?|years?) ago)\b(?!['’])")
_OPENING_TIME = re.compile(r"\W*(?:(?:In|On|Back in) (?=\d|[A-Z])|(?=Last ))")
_SHOUTED = re.compile(r"\b[A-Z]{4,} [A-Z]{4,}\b")
_FURNITURE = re.compile(rf"{_SHOUTED.pattern}|\w/[A-Z]\w+ ?\w*/|[^.!?\"”’')\]]$|\|")


class _Told(NamedTuple):
    statement: Statement
    status: Stage
    phrasing: Phrasing


class Teller:
    """Reads statements for what they tell of all of `entities`."""

    def __init__(self, ws: Workspace, entities: Sequence[Entity]) -> None:
        self._ws, self._entities = ws, entities
        self._acts, self._verbs = ws.keep(Acts), ws.keep(load_inflector)
        self.keys, self.spellings = [each.keys for each in entities], [_short(each.name) for each in entities]
        self._names = {key: entity.name for entity in entities for key in entity.keys}
        self._others = {tuple(name_words(name)) for entity in entities for name in entity.others}
        self._own = self._acts.stems(" ".join(entity.name for entity in entities))
        alone = r"(?<!\w)(?<![A-Z]\w\w ){}(?!\w| [A-Z])"
        self._patterns = [re.compile(alone.format(re.escape(each))) for each in self.spellings]

    def tellings(
        self, statements: Iterable[Statement], titles: Mapping[str, str | None], wanted: Callable[[Statement], bool]
    ) -> list[Telling[Stated]]:
        """`statements` are all those of their sentences, and `titles` the headlines, by a sentence's node."""
        sentences = by_sentence(together(map(self._without_namesakes, statements) if self._others else statements))
        headlines = {title: self._acts.stems(title or "") for title in set(titles.values())}
        told = [each for sentence in sentences.values() for each in self._clauses(sentence, wanted)]
        return self._joined([self._telling(each, headlines[titles[each.statement.passage.node]]) for each in told])

    def _without_namesakes(self, statement: Statement) -> Statement:
        """Two names that are declared different may share a key."""
        arguments = (
            each._replace(key=each.entity) if tuple(name_words(each.entity)) in self._others else each
            for each in statement.arguments
        )
        return statement._replace(arguments=tuple(arguments))

    def _clauses(self, sentence: Sequence[Statement], wanted: Callable[[Statement], bool]) -> list[_Told]:
        """Without those that another holds, as "made an offer to buy it" holds the buying."""
        found: list[_Told] = []
        for each in sorted(sentence, key=lambda each: each.start):
            if not (any(map(self._is_about, each.arguments)) and wanted(each)):
                continue
            status = status_of(each, sentence)
            phrasing = clause_of(each, self._verbs, status, self._names, frozenset(self._names))
            held = bool(found) and found[-1].phrasing.clear and each.start < found[-1].phrasing.end
            if self._names_all(each, phrasing) and not (held and (phrasing.form == "aside" or status == "called off")):
                found.append(_Told(each, "called off" if status == "done" and calls_off(each) else status, phrasing))
        return found

    def _is_about(self, argument: Argument) -> bool:
        """Whether it is one of the names, or something of theirs: "the Acme deal"."""
        return argument.key in self._names or (
            not argument.named and any(pattern.search(argument.mention) for pattern in self._patterns)
        )

    def _names_all(self, statement: Statement, phrasing: Phrasing) -> bool:
        keys = {each.key for each in statement.arguments if not each.mention.endswith(("self", "selves"))}
        pairs = zip(self.keys, self._patterns, strict=True)
        return all(not keys.isdisjoint(own) or pattern.search(phrasing.text) for own, pattern in pairs)

    def _account(self, told: _Told, plain: Statement) -> Account[Stated]:
        """Synonyms are one verb."""
        verb = next((group[0] for group in senses.SYNONYMS if plain.verb in group), plain.verb)
        parties: dict[str, Party] = {}
        for argument in sorted(plain.arguments, key=lambda each: each.key not in self._names):
            if argument.role != "time" and argument.role not in parties:
                party = party_of(argument)
                parties[argument.role] = party._replace(key=self._names.get(argument.key, party.key).lower())
        mentions = tuple(each.mention for each in plain.arguments if each.key in self._names)
        account = account_of(verb, parties, Stated(plain.passage, told.statement, mentions), told.status)
        return account._replace(place=(_shelf_mark(plain.passage.report), *account.place[1:]))

    def _telling(self, told: _Told, headline: frozenset[str]) -> Telling[Stated]:
        (statement, status, phrasing), acts, plain = told, self._acts, _as_purchase(told.statement)
        account, act, text = self._account(told, plain), acts.of(plain), statement.passage.text
        words = acts.stems(phrasing.text) - self._own - acts.stems(statement.verb) - act.synonyms
        heads = " ".join(each.entity if each.named else each.head for each in plain.filling("object"))
        roles = {each.role for each in plain.arguments if each.key in self._names}
        dated = account.happened and status not in ("planned", "possible")
        news = None if dated else _news(account, statement, phrasing)
        echoes = (not self._own.isdisjoint(headline), not act.synonyms.isdisjoint(headline), len(words & headline) > 1)
        weight = acts.weight(statement.verb) * _prominence(statement, bool(dated or news)) * _clarity(told)
        weight *= (0.35 if roles.isdisjoint(_CENTRAL) else 1.0) * (1.0 if words else 0.6) * (1 + sum(echoes) / 3)
        return Telling(
            account=account,
            text=phrasing.text,
            clear=phrasing.clear and not _is_run_on(text),
            habitual=_is_habitual(told),
            aside=phrasing.form == "aside",
            weight=weight,
            news=news,
            act=act,
            words=words,
            objects=words & acts.stems(heads),
            side=next((role for role in ("subject", "object") if role in roles), ""),
            wording=wording(text),
            exact=statement.passage.report.tabular,
        )

    def _joined(self, tellings: list[Telling[Stated]]) -> list[Telling[Stated]]:
        """With one key, and the same words, for the spellings of a name. It matters where a role has two names."""
        ranked = sorted(tellings, key=lambda each: (-each.force, each.account.order))
        rivals: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for each in ranked:
            for role, party in each.account.parties.items():
                if party.named and entity_key(party.name) not in self._names:
                    rivals[each.account.verb, role][party.name] = None
        names = list(dict.fromkeys(name for some in rivals.values() if len(some) > 1 for name in list(some)[:3]))
        entities = entities_of(self._ws, names[:JOINED])

        def join(telling: Telling[Stated]) -> Telling[Stated]:
            parties, words, objects = dict(telling.account.parties), telling.words, telling.objects
            for role, party in telling.account.parties.items():
                if (entity := entities.get(party.name)) and entity.key != party.key:
                    parties[role], stems = party._replace(key=entity.key), self._acts.stems(entity.name) - self._own
                    words, objects = words | stems, objects | stems if role == "object" else objects
            return telling._replace(account=telling.account._replace(parties=parties), words=words, objects=objects)

        return list(map(join, tellings))


def text_of_turn(ws: Workspace, turn: Turn[Stated]) -> str:
    """A fact that was later denied is no longer worded as one."""
    account = turn.best.account
    if account.status == turn.status or not account.source.statement:
        return turn.best.text
    return clause_of(account.source.statement, ws.keep(load_inflector), turn.status).text


def evidence_of_turn(turn: Turn[Stated]) -> list[Evidence]:
    """First the sentence that its text is taken from."""
    own, whole = (evidence_for(Occurrence([each.account for each in some])) for some in ([turn.best], turn.tellings))
    return [*own, *(each for each in whole if (each.document, each.text) != (own[0].document, own[0].text))]


def _short(name: str) -> str:
    """Without its legal form, as it stands before a noun."""
    first, _, last = name.rpartition(" ")
    return first.rstrip(",") if first and last.lower().replace(".", "") in LEGAL_FORMS else name


def _shelf_mark(report: Origin) -> str:
    """Sorts documents by their sources and ids, with numbers first and by value: "b2" comes before "a10"."""
    numbered = (
        " ".join((*(n.zfill(20) for n in re.findall(r"\d+", each)), "", each))
        for each in (report.source or "", report.name)
    )
    return "\0".join((*numbered, report.key))


def _as_purchase(statement: Statement) -> Statement:
    """A sale is its buyer's purchase."""
    if statement.verb not in (*senses.SELL, "acquire"):
        return statement
    return next((each for each in restatements(statement) if each.verb == "buy" and each.filling("subject")), statement)


def _is_habitual(told: _Told) -> bool:
    """The simple present tells news only with a date or of a deal, and then not under a photograph."""
    statement = told.statement
    news = (statement.dated or statement.verb in senses.CULMINATING) and not _FURNITURE.search(statement.passage.text)
    return told.phrasing.form == "present" and told.status in ("done", "denied") and not news


def _is_run_on(text: str) -> bool:
    """Whether a page's links and buttons, some in capitals, were read as one sentence."""
    return len(_SHOUTED.findall(text)) > 1 and not text.isupper() and text[-1] not in '."”'


def _prominence(statement: Statement, timed: bool) -> float:
    """News comes first in an article, with its day, and neither in a quotation nor in a caption."""
    text, position = statement.passage.text, statement.passage.position
    before = text[: statement.start]
    quoted = before.count('"') % 2 or before.count("“") > before.count("”")
    early = max(1 / (1 + position / 2), 0.4 if timed else 0.15)
    return early * (0.2 if quoted else 1.0) * (0.2 if _FURNITURE.search(text) else 1.0)


def _clarity(told: _Told) -> float:
    """An object such as "it" or "the company" says little, or may have been given the wrong name."""
    objects, phrasing = told.statement.filling("object"), told.phrasing
    unsure = any(party_of(each).vague or (each.named and each.mention.islower()) for each in objects)
    form = 1.0 if told.status == "called off" else _FORMS[phrasing.form]  # "dropped its plan to buy" is no aside
    return form * (1.0 if phrasing.clear else 0.15) * (0.7 if unsure else 1.0)


def _news(account: Account[Stated], statement: Statement, phrasing: Phrasing) -> When | None:
    """A time that opens the sentence, or a recent day in it: "said on Monday". Else the day of an early report."""
    text, written = statement.passage.text, statement.passage.report.date
    if phrasing.form == "aside" and account.status == "done":
        return None
    if _LONG_AGO.search(text, statement.start, phrasing.end) and not _RECENT.search(text):
        return None
    for since in statement.filling("since") if account.status == "done" else ():
        if days := resolve(read_time(since.mention), written):
            return when_of(days)
    opening, recent = _OPENING_TIME.match(text), _RECENT.search(text)
    if opening and (found := next(find_times(text), None)) and found.start() == opening.end():
        if days := resolve(read_time(found[0]), written):
            return when_of(days)
    elif recent and written and (days := resolve(read_time(recent[0]), written)):
        return when_of(days) if (written - days.first).days <= PASSING_DAYS else account.reported
    return account.reported if statement.passage.position <= OPENING else None
