"""Other ways of asking, put as the plain questions that the grammar reads."""

import re

from kb.language.text.tokens import split_words

_ASKING = "who|whom|whose|what|which|where|when|why|how"
_NOUNS = r"(?:(?!of |in |for |at )[a-z-]+ ){1,3}?"
_AFTER_STATEMENT = re.compile(
    rf"(?<=[.!?:;–—])[\"”’']? (?=(?:(?:in|on|at|to|for|by|from|with) )?(?:{_ASKING})\b|(?:is|was|did|does|has|can) )",
    re.I,
)
_REWORDINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" ?\([a-z][^()]*\)", ""),
        (rf"(?i)^({_ASKING})['’]s(?= got | been )", r"\1 has"),
        (rf"(?i)^({_ASKING})['’]s\b", r"\1 is"),
        (rf"(?i)^(?:please )?(?:(?:can|could) you )?(?:tell|show) me (?=(?:{_ASKING})\b)", ""),
        (r"(?i)^(?:please )?(?:list|name|show|give|tell) (?:(?:me|all|of|the|every) )*", "Which "),
        (rf"^(?i:what|who|which) (?:is|was|are|were) the ({_NOUNS}(?:that|which|who) )", r"Which \1"),
        (
            rf"^(?i:what|which) (?:is|was|are|were) the ({_NOUNS}[A-Z]\S*(?: [A-Z]\S*)* (?:\w+ed|bought|sold)\W*$)",
            r"Which \1",
        ),
        (r"\b(?:acquisitions|purchases) (?:did|has|have) (.+) ma[kd]e\b", r"companies did \1 acquire"),
    )
]


def plain_question(text: str) -> str:
    """Capitals are dropped when every word has them, because they then say nothing about names.

    >>> plain_question("List all the firms that Acme bought"), plain_question("WHO'S BUYING BOLT?")
    ('Which firms that Acme bought', 'who is buying bolt?')
    """
    shouted = text.isupper()
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(replacement, text)
    if start := last_question(text):
        text = text[:start] + text[start].lower() + text[start + 1 :]
    cased = not shouted and any(word.text.islower() for word in split_words(text) if word.text != "'s")
    return text if cased else text.lower()


def last_question(text: str) -> int:
    """Where the question starts, when a statement comes first.

    >>> last_question("A mill was sold. Who bought it?"), last_question("Why did the U.S. object?")
    (17, 0)
    """
    starts = (
        match.end() for match in _AFTER_STATEMENT.finditer(text) if not re.search(r"\b\w\.$", text[: match.start()])
    )
    return max(starts, default=0)
