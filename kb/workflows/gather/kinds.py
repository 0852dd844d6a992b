"""Whether what fills a gap is of the kind that it names: "which countries", "what weapons"."""

from collections.abc import Sequence

from kb.language.questions.gaps import Gap
from kb.language.text.tokens import split_words
from kb.workflows.ask.tools import Tools
from kb.workflows.gather.accounts import Stated, joined, named
from kb.workflows.gather.entities import are_of_kind, entities_of, place_of
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Party

COUNTRIES = ("country", "nation")


def of_kind(ws: Workspace, gap: Gap, accounts: Sequence[Account[Stated]]) -> list[tuple[Account[Stated], bool | None]]:
    """None where nothing says. Asked for countries, "Dutch dockers" are the Netherlands."""
    if not gap.noun or gap.kind != "what":
        return [(account, None) for account in accounts]
    tools = ws.keep(Tools)
    noun = tools.grammar.singular(gap.noun)
    by_name = tools.vocabulary.is_nameable(noun)  # "several banks" is no answer to "which banks"
    if noun in COUNTRIES:
        accounts = joined(ws, [_as_country(ws, gap, account) for account in accounts])
    parties = [account.parties.get(gap.role) for account in accounts]
    entities = entities_of(ws, {party.name for party in parties if party and party.name and not party.part})
    verdicts = dict(zip(entities, are_of_kind(ws, list(entities.values()), noun), strict=True))

    def verdict(party: Party | None) -> bool | None:
        if party is None or party.part:  # a stake in a firm is no firm
            return False if party and by_name else None
        if party.name not in verdicts:
            fits = tools.vocabulary.stem(noun) in tools.vocabulary.kinds(party.key)
            return False if by_name and not party.named else fits or None
        if noun in COUNTRIES:
            return bool(place_of(ws, party.name))
        doer = noun.endswith(("er", "or"))  # a country may be a producer or a donor
        unsaid = verdicts[party.name] is None and by_name and not doer
        return False if unsaid and place_of(ws, party.name) else verdicts[party.name]

    return list(zip(accounts, map(verdict, parties), strict=True))


def _as_country(ws: Workspace, gap: Gap, account: Account[Stated]) -> Account[Stated]:
    party = None if account.source.passage.report.tabular else account.parties.get(gap.role)  # its names are whole
    words = [word.text for word in split_words(party.text) if word.text[0].isupper()] if party else []
    runs = (" ".join(words[at : at + size]) for size in (3, 2, 1) for at in range(len(words) - size + 1))
    if country := next(filter(None, (place_of(ws, run) for run in runs)), None):
        return account._replace(parties={**account.parties, gap.role: named(country)})
    return account
