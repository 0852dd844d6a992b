"""A question with an "or" asks two things at once, and a sentence need bear out only one."""

from collections.abc import Callable

from kb.language.lexicon import words as w
from kb.language.text.tokens import Word, split_words


def alternatives(text: str, is_verb: Callable[[Word], bool]) -> list[str]:
    """`text` with each side of its last "or"; nothing when it has none.

    >>> alternatives("Who struck oil or gas at sea?", lambda word: word.text == "struck")
    ['Who struck oil at sea?', 'Who struck gas at sea?']
    >>> alternatives("Who sold a mill or closed it?", lambda word: word.text in ("sold", "closed"))
    ['Who sold a mill?', 'Who closed it?']
    """
    words = split_words(text)
    at = next((at for at in range(len(words) - 2, 1, -1) if words[at].text == "or"), None)
    if at is None:
        return []
    first, last = _conjunct_before(words, at), _conjunct_after(words, at)
    verbs = [each for each in range(1, at) if is_verb(words[each])]
    if verbs and verbs[-1] < first and is_verb(words[at + 1]):  # each verb has its own complement
        first, last = verbs[-1], len(words) - 1
    left, right = words[at - 1 - (words[at - 1].text == ",")], words[at + 1]
    return [text[: left.end] + text[words[last].end :], text[: words[first].start] + text[right.start :]]


def _conjunct_before(words: list[Word], at: int) -> int:
    """Where it starts: one word or name, with its particle, and its article if the other side has one too."""
    first = at - 1 - (words[at - 1].form in w.VERB_PARTICLES | {","})
    while first > 1 and words[first].capitalised and words[first - 1].capitalised:
        first -= 1
    return first - (words[at + 1].form in w.SPECIFIERS and words[first - 1].form in w.SPECIFIERS)


def _conjunct_after(words: list[Word], at: int) -> int:
    last = min(at + 1 + (words[at + 1].form in w.SPECIFIERS), len(words) - 1)
    for following in words[last + 1 :]:
        if not (following.form in w.VERB_PARTICLES or (words[last].capitalised and following.capitalised)):
            break
        last += 1
    return last
