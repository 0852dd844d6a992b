"""What a sentence tells of a name: a clause, its words, and how likely it is to be a main turn of that name's story."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from graph.search import Statement
from kb.language.clauses.implications import OVER_VERB
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.lexicon.inflection import Inflector
from kb.language.text.dates import resolve
from kb.language.text.stems import Stemmer
from kb.language.text.times import find_times, read_time
from kb.language.text.tokens import word_texts
from kb.workflows.ask.ranking import wording
from kb.workflows.ask.restatements import restatements
from kb.workflows.gather.accounts import Stated, account_of, joined, party_of, status_of
from kb.workflows.gather.clauses import Phrasing, clause_of, together
from kb.workflows.gather.entities import Entity
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.gathering.occurrences import RETOLD_DAYS, Account, Party, When
from reasoning.gathering.turns import Telling

OPENING = 4  # sentences, within which what is told with no date is taken for the day's news

_STATUSES = {"done": 1.0, "called off": 1.0, "planned": 0.5, "denied": 0.3, "disputed": 0.3, "possible": 0.1}
_FORMS = {"past": 1.0, "aside": 0.6, "present": 0.2}
_KINDS = {"stative": 0.4, "cognition": 0.5, "emotion": 0.3, "perception": 0.4, "communication": 0.7, "body": 0.7}
_RECENT = re.compile(rf"\b(?:{'|'.join(w.WEEKDAYS)}|yesterday|today)\b", re.I)
_OPENING_TIME = re.compile(r"\W*(?:(?:In|On|Back in) (?=\d|[A-Z])|Last )")
_FURNITURE = re.compile(r"\b[A-Z]{4,} [A-Z]{4,}\b|\w/[A-Z]\w+ ?\w*/|\b\d\d:\d\d$|[^.!?\"”’')\]]$|\|")


class Lexicon:
    """For `ws.keep`."""

    def __init__(self, ws: Workspace) -> None:
        self._wordnet = ws.keep(load_wordnet)
        self.verbs, self._stemmer = Inflector(self._wordnet), Stemmer(self._wordnet)
        self.acts, self.eventfulness = lru_cache(10_000)(self._acts), lru_cache(10_000)(self._eventfulness)

    def stems(self, text: str) -> frozenset[str]:
        return frozenset(self._stemmer.stem(word) for word in word_texts(text) if word.lower() not in w.CLOSED)

    def act(self, verb: str) -> str:
        return verb if " " in verb else self._stemmer.stem(verb)

    def _acts(self, verb: str) -> frozenset[str]:
        """Other verbs for it, and the nouns that report it."""
        usual = self._wordnet.senses(verb, "verb")[:1]
        implied = [other for sense in usual for other in self._wordnet.related(sense, "@", ">")]
        words = [word for sense in (*usual, *implied) for word in sense.words]
        return frozenset(map(self.act, (*senses.synonyms(verb), *words, *senses.NOUNS.get(verb, "").split())))

    def _eventfulness(self, verb: str) -> float:
        if verb in w.SPEECH_VERBS:
            return 0.5
        usual = self._wordnet.senses(verb, "verb")[:1]
        return _KINDS.get(usual[0].category.removeprefix("verb."), 1.0) if usual else 1.0


def tellings_of(
    ws: Workspace, statements: Iterable[Statement], entities: Sequence[Entity], titles: Mapping[str, str | None]
) -> list[Telling[Stated]]:
    """Of the statements whose clauses name all of `entities`. `titles` are the headlines, by a sentence's node."""
    lexicon, names = ws.keep(Lexicon), {key: entity.name for entity in entities for key in entity.keys}
    sentences: dict[str, list[Statement]] = defaultdict(list)
    for each in together(statements):
        sentences[each.passage.node].append(each)
    accounts = [
        _account(each, beside, names)
        for beside in sentences.values()
        for each in beside
        if any(argument.key in names for argument in each.arguments)
    ]
    own = lexicon.stems(" ".join(entity.name for entity in entities))
    tellings = []
    for account in joined(ws, accounts):
        passage, statement, _ = account.source
        assert statement
        phrasing = clause_of(statement, lexicon.verbs, account.status, names, frozenset(names))
        if all(_is_named(entity, statement, phrasing, names) for entity in entities):
            headline = lexicon.stems(titles.get(passage.node) or "")
            tellings.append(_telling(lexicon, account, statement, phrasing, names, own, headline))
    return tellings


def _account(statement: Statement, beside: Sequence[Statement], names: Mapping[str, str]) -> Account[Stated]:
    """A sale is its buyer's purchase, and synonyms are one verb."""
    plain = next((each for each in restatements(statement) if each.verb == "buy"), statement)
    verb = next((group[0] for group in senses.SYNONYMS if plain.verb in group), plain.verb)
    parties: dict[str, Party] = {}
    for argument in sorted(plain.arguments, key=lambda each: each.key not in names):
        if argument.role != "time":
            parties.setdefault(argument.role, party_of(argument))
    mentions = tuple(each.mention for each in statement.arguments if each.key in names)
    return account_of(verb, parties, Stated(statement.passage, statement, mentions), status_of(statement, beside))


def _is_named(entity: Entity, statement: Statement, phrasing: Phrasing, names: Mapping[str, str]) -> bool:
    return any(each.key in entity.keys for each in statement.arguments) or entity.name in phrasing.text


def _telling(
    lexicon: Lexicon,
    account: Account[Stated],
    statement: Statement,
    phrasing: Phrasing,
    names: Mapping[str, str],
    own: frozenset[str],
    headline: frozenset[str],
) -> Telling[Stated]:
    act, acts = lexicon.act(statement.verb), lexicon.acts(statement.verb)
    words = lexicon.stems(phrasing.text) - own - lexicon.stems(statement.verb)
    objects = lexicon.stems(" ".join(each.mention for each in statement.filling("object") if each.key not in names))
    objects |= lexicon.stems(" ".join(each.entity for each in statement.filling("object") if each.key not in names))
    side = next(role for role in ("subject", "object", "") if not role or _fills(statement, role, names))
    news = None if account.happened and account.status == "done" else _news(account, statement, phrasing)
    weight = _STATUSES[account.status] * _FORMS[phrasing.form] * lexicon.eventfulness(statement.verb)
    weight *= _prominence(statement, bool(account.happened or news)) * (1.0 if side else 0.35)
    weight *= (1.0 if phrasing.clear else 0.15) * (1.0 if words else 0.6)
    weight *= 1 + (not own.isdisjoint(headline)) * 0.5 + (not acts.isdisjoint(headline)) + min(len(words & headline), 3) / 3
    text = wording(statement.passage.text)
    return Telling(account, phrasing.text, weight, news, act, acts, words, objects - own, side, text, phrasing.span[1])


def _fills(statement: Statement, role: str, names: Mapping[str, str]) -> bool:
    return any(each.key in names for each in statement.filling(role))


def _prominence(statement: Statement, timed: bool) -> float:
    """News comes first in an article, with its day, and neither in a quotation nor in a caption."""
    text, position = statement.passage.text, statement.passage.position
    before = text[: statement.start]
    quoted = before.count('"') % 2 or before.count("“") > before.count("”")
    early = max(1 / (1 + position / 2), 0.4 if timed else 0.15)
    return early * (0.2 if quoted else 1.0) * (0.2 if _FURNITURE.search(text) else 1.0)


def _news(account: Account[Stated], statement: Statement, phrasing: Phrasing) -> When | None:
    """The day that the sentence gives to something beside the event, as in "said on Monday"; else the report's."""
    text, report = statement.passage.text, statement.passage.report
    if phrasing.form == "aside" and not (statement.nominal and statement.passage.position == 0):
        return None if account.status == "done" else account.reported
    if _RECENT.search(text) or _OPENING_TIME.match(text):
        for found in find_times(text):
            days = resolve(read_time(found[0]), report.date)
            opens = _OPENING_TIME.match(text) and found.start() <= len("Back in ")
            if days and (opens or (report.date and 0 <= (report.date - days.first).days < RETOLD_DAYS)):
                return When(days.first, days.last, days.iso) if account.status == "done" or days.unit == "day" else None
    return account.reported if statement.passage.position <= OPENING else None
