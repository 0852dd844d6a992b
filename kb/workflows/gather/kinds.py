"""Whether what fills a gap is of the kind that it names: "which countries", "what weapons"."""

from collections.abc import Sequence

from kb.language.questions.gaps import Gap
from kb.language.text.tokens import split_words
from kb.workflows.ask.tools import Tools
from kb.workflows.gather.accounts import Stated, joined, named
from kb.workflows.gather.entities import are_of_kind, entities_of, place_of
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Party


def of_kind(ws: Workspace, gap: Gap, accounts: Sequence[Account[Stated]]) -> list[tuple[Account[Stated], bool | None]]:
    """None where nothing says. Asked for countries, "Dutch dockers" are the Netherlands."""
    if not gap.noun or gap.kind != "what":
        return [(account, None) for account in accounts]
    tools = ws.keep(Tools)
    noun = tools.grammar.singular(gap.noun)
    if noun in ("country", "nation"):
        accounts = joined(ws, [_as_country(ws, gap, account) for account in accounts])
    parties = [account.parties.get(gap.role) for account in accounts]
    entities = entities_of(ws, {party.name for party in parties if party and party.name and not party.part})
    verdicts = dict(zip(entities, are_of_kind(ws, list(entities.values()), noun), strict=True))

    def verdict(party: Party | None) -> bool | None:
        if party is None or party.name in verdicts:
            return party and verdicts[party.name]
        return tools.vocabulary.stem(noun) in tools.vocabulary.kinds(party.key) or None

    return list(zip(accounts, map(verdict, parties), strict=True))


def _as_country(ws: Workspace, gap: Gap, account: Account[Stated]) -> Account[Stated]:
    party = account.parties.get(gap.role)
    words = [word.text for word in split_words(party.text) if word.text[0].isupper()] if party else []
    runs = (" ".join(words[at : at + size]) for size in (3, 2, 1) for at in range(len(words) - size + 1))
    if country := next(filter(None, (place_of(ws, run) for run in runs)), None):
        return account._replace(parties={**account.parties, gap.role: named(country)})
    return account
