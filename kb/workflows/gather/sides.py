"""The names on each side of an occurrence: those that the question gives, and none on two sides."""

from collections.abc import Mapping, Sequence

from graph.search import Statement
from kb.language.lexicon import words as w
from kb.workflows.ask.query import AskedName, Query
from kb.workflows.gather.accounts import Stated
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


def with_given(account: Account[Stated], given: Mapping[str, AskedName]) -> Account[Stated]:
    """The reader finds only what is asked for. With the rest, its accounts can meet the graph's."""
    parties = {role: Party(name.text, name.identity.identity, name.text) for role, name in given.items()}
    return account._replace(parties=parties | dict(account.parties))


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
    deeds = (each for each in beside if each.verb not in SAYING and each.verb != "be")
    return any(other.named and other.entity not in party.text for each in deeds for other in each.filling("subject"))
