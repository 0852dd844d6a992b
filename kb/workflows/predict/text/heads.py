"""What belongs to an asked event's verb. One buys a mill as one buys a farm, but files for bankruptcy and files suit
in two senses."""

from functools import lru_cache

from kb.language.lexicon import words as w
from kb.language.lexicon.wordnet import WordNet
from kb.workflows.predict.phrases import Fragment

USUAL = 0.2  # of a noun's commonest sense, in frequency

_PARTIES_AND_MEASURES = w.wordset(
    "animal artifact body food group location object person plant substance Tops quantity time"
)


def is_bare(phrase: Fragment, wordnet: WordNet) -> bool:
    """Whether its verb is the whole of its predicate."""
    return not (particle_of(phrase) or bound_head(phrase, wordnet))


def particle_of(phrase: Fragment) -> str:
    return next((word for word in phrase.rest.split()[:1] if word in w.VERB_PARTICLES), "")


def bound_head(phrase: Fragment, wordnet: WordNet) -> str | None:
    """The abstract noun that completes its verb. After most prepositions, a noun with a determiner only sets the
    scene: "fall on the news"."""
    head, words = phrase.object or phrase.complement, phrase.rest.split()
    if not head or (not phrase.object and words[0] != "for" and words[1] in w.SPECIFIERS):
        return None
    return head if set(kinds_of(head, wordnet)) - _PARTIES_AND_MEASURES else None


@lru_cache(maxsize=20_000)
def kinds_of(noun: str, wordnet: WordNet) -> list[str]:
    """WordNet's categories of its usual senses, the commonest first: a bank is an object or a group."""
    return [sense.category.removeprefix("noun.") for sense in wordnet.common_senses(noun, "noun", USUAL)] or [noun]


def like_nouns(noun: str | None, wordnet: WordNet) -> set[str]:
    """The noun, its synonyms, and what it is a kind of, each by its last word."""
    if not noun:
        return set()
    senses = list(wordnet.common_senses(noun, "noun", USUAL))
    senses += [parent for sense in senses for parent in wordnet.related(sense, "@")]
    return {noun} | {word.rpartition(" ")[2] for sense in senses for word in sense.words}
