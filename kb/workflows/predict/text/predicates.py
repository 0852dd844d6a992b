"""What may follow a predicted verb: a remembered case's own words, as far as they hold no particulars of that case."""

import re
from collections.abc import Iterator
from itertools import takewhile

from graph.memory_chains import Sequel, SequelParty
from kb.language.lexicon import words as w
from kb.language.lexicon.wordnet import WordNet
from kb.language.text.numbers import NUMBERS
from kb.workflows.predict.phrases import Fragment
from kb.workflows.predict.text.heads import kinds_of
from kb.workflows.predict.text.prompts import definite

LONGEST = 6  # words

_PARTICULAR = (
    (w.PRONOUNS.keys() | w.MARKERS | w.DATE_WORDS | w.PERIODS | w.UNITS | w.SPELLINGS.keys() | NUMBERS.keys())
    | (w.AUXILIARIES | w.NEGATIONS | w.NOBODY | w.ADVERBS | w.QUANTIFIERS)
    | w.wordset("this these those such no my your our said says than same other there here")
)
_PLAIN = re.compile(r"[a-z]+(?:-[a-z]+)*")
_PIECE = re.compile(r"[\w'’-]+|\S")
_NAMED = ["group", "person"]  # the kinds that a name may be
_CLOSING = frozenset(".,;!?")
_DANGLING = w.CLOSED - w.VERB_PARTICLES


def predicates(case: Sequel, asked: Fragment, wordnet: WordNet) -> Iterator[str]:
    """Each is what stands after the verb, and is empty where the verb needs nothing."""
    _, *following = _PIECE.findall(case.sentence, case.start) or [""]
    objects = [party for party in case.parties if party.role == "object"]
    governs = any(f"{party.mention} to " in case.sentence for party in objects)  # "forced the bank to sell"
    governs = governs and not any(party.role in ("to", "recipient") for party in case.parties)
    for party in [] if governs else objects[:1]:
        if party.again and _is_like(party, asked.object, wordnet) and (own := _object(asked)):
            yield f"{case.particle} {own}".strip()
        elif not party.named and _is_general(party.head):
            yield from (f"{case.particle} {_owned(words, asked)}".strip() for words in _shortened(party))
    if not objects and _stops(following[len(case.particle.split()) :], case):
        yield case.particle
    if all(case.sentence.find(party.mention, case.start) >= 0 for party in objects):  # else it is passive or relative
        yield from (_owned(words, asked) for words in _stretches(case, following, bool(objects)))


def is_akin(case: Sequel, asked: Fragment, wordnet: WordNet) -> bool:
    """Whether the case is about the same kind of party as the event."""
    if asked.passive:
        return any(party.again for party in case.parties if party.role == "object")
    if asked.actor == "" or asked.actor in w.PRONOUNS:
        return True
    own = kinds_of(asked.actor, wordnet) if asked.actor else _NAMED
    subjects = (party for party in case.parties if party.role == "subject")
    return any(kind in own for party in subjects for kind in (_NAMED if party.named else kinds_of(party.head, wordnet)))


def vaguely(case: Sequel) -> str:
    """For a case that has only particulars."""
    return f"{case.particle} {'something' * any(party.role == 'object' for party in case.parties)}".strip()


def own_subject(case: Sequel) -> str | None:
    """That of the case, where it is a common noun."""
    general = (party for party in case.parties if party.role == "subject" and not party.named)
    return next((" ".join(words) for party in general for words in _shortened(party)), None)


def _stretches(case: Sequel, following: list[str], transitive: bool) -> Iterator[list[str]]:
    """The sentence's next words, up to the end of a party or of the clause."""
    words = list(takewhile(_is_general, following[:LONGEST]))
    mentions = [party.mention for party in case.parties if party.role != "subject"] + case.objects
    objects = [party.mention for party in case.parties if party.role == "object"]
    for size in range(1, len(words) + 1):
        text = " ".join(words[:size])
        closed = any(mention and text.endswith(mention) for mention in mentions)
        dangles = words[size - 1] in _DANGLING or "to" in words[:size][-2:]  # "which it agreed to buy."
        closed = closed or (following[size : size + 1] == ["."] and not dangles)
        if (
            closed
            and (not transitive or any(mention in text for mention in objects))
            and _ends_phrase(following[size:])
        ):
            yield words[:size]


def _ends_phrase(following: list[str]) -> bool:
    """Not so "a number" before "of"."""
    return following[:1] not in (["of"], ["that"], ["to"])


def _stops(following: list[str], case: Sequel) -> bool:
    """Whether the verb is whole without the words that follow it."""
    beside = {party.role for party in case.parties} - {"subject", "attribute"}
    return (
        not following or following[0] in _CLOSING - {","} or "amount" in beside or following[0] in beside & w.LOCATIVES
    )


def _shortened(party: SequelParty) -> Iterator[list[str]]:
    """Its determiner and head, and the same with the words between."""
    words = party.mention.split()
    words[:1] = [word.lower() for word in words[:1]]
    if words and _is_general(words[-1]) and words[-1].startswith(party.head[:-2]):
        if all(map(_is_general, words)) and len(words) <= LONGEST // 2:
            yield words
        elif words[0] in w.ARTICLES | w.POSSESSIVES.keys() - _PARTICULAR:
            indefinite = "an" if words[-1][0] in "aeio" else "a"
            if words[0] not in ("a", "an"):
                yield [words[0], words[-1]]
            else:  # "a net 500 shares"
                yield [indefinite, words[-1]] if words[-1] == party.head else words[-1:]


def _is_general(word: str) -> bool:
    return (
        bool(_PLAIN.fullmatch(word)) and word not in _PARTICULAR and word.removesuffix("s") not in _PARTICULAR - {"it"}
    )


def _is_like(party: SequelParty, head: str | None, wordnet: WordNet) -> bool:
    """Whether both are names, or nouns of one kind: what is done to wheat is not done to a mill."""
    if party.named or not head:
        return party.named and not head
    return kinds_of(party.head, wordnet)[0] == kinds_of(head, wordnet)[0]


def _object(asked: Fragment) -> str:
    """The asked event's, as it is mentioned again."""
    words = asked.rest.split()
    words = words[1:] if words and words[0] in w.VERB_PARTICLES else words
    words = list(takewhile(lambda word: word.lower() not in w.LINKS | w.MARKERS, words))
    bare = words and words[-1] == asked.object and words[0].lower() not in w.CLOSED
    return "the " * bool(bare) + definite(" ".join(words))


def _owned(words: list[str], asked: Fragment) -> str:
    """With the asked subject's possessive."""
    subject = asked.subject.lower()
    known = {pronoun: possessive for possessive, pronoun in w.POSSESSIVES.items()}.get(subject)
    plural = bool(asked.actor) and not subject.endswith(asked.actor or "")
    own = known or ("their" if plural or not subject else None)
    return " ".join((own or ("its" if word == "its" else "the")) if word in w.POSSESSIVES else word for word in words)
