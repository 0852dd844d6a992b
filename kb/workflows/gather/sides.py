"""The names on each side of an occurrence: those that the question gives, and none on two sides."""

from collections import Counter
from collections.abc import Sequence

from graph.search import Statement
from kb.language.lexicon import words as w
from kb.workflows.ask.query import AskedName, Query
from kb.workflows.gather.accounts import Stated, named
from kb.workflows.gather.acts import SAYING
from reasoning.gathering.occurrences import Account, Party

_SIDES = ("subject", "object", "from", "to", "against", "with")


def given_names(query: Query) -> dict[str, AskedName]:
    """By role, where a name is all that the question has there: the subject of "What did Acme buy?"."""
    question = query.question
    return {
        role: name
        for role, phrase in (("subject", question.subject), ("object", question.object), *question.roles)
        for name in query.names
        if role in _SIDES and phrase and all(word in name.words or word.lower in w.ARTICLES for word in phrase)
    }


def with_given(query: Query, accounts: Sequence[Account[Stated]]) -> list[Account[Stated]]:
    """The reader finds only what is asked for. With the rest, as the graph mostly has it, the two can be merged."""
    given = {}
    for role, name in given_names(query).items():
        told = Counter(party for each in accounts if (party := each.parties.get(role)) and party.named)
        given[role] = max(told, key=lambda party: (told[party], party.text), default=named(name.text))
    return [each._replace(parties=given | dict(each.parties)) for each in accounts] if given else list(accounts)


def is_two_sided(account: Account[Stated]) -> bool:
    """Whether the doer is on another side too, as when a pronoun was misread. A firm may buy its own shares."""
    keys = {role: party.key for role, party in account.parties.items() if party.named and not party.part}
    return "subject" in keys and any(keys.get(role) == keys["subject"] for role in _SIDES[1:])


def is_of_another(query: Query, party: Party, beside: Sequence[Statement]) -> bool:
    """Whether a sentence tells what someone else did, and has no word for the doer that the question names."""
    if not beside or not (doer := given_names(query).get("subject")):
        return False
    if doer.found_in(query.vocabulary.bag(beside[0].passage.text)):
        return False
    if any(argument.key in doer.identity.keys for each in beside for argument in each.arguments):
        return False
    deeds = (each for each in beside if each.verb != "be" and (each.verb not in SAYING or each.arguments[2:]))
    return any(other.named and other.entity not in party.text for each in deeds for other in each.filling("subject"))
