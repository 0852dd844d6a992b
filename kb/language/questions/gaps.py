"""A question with several gaps: "Who bought what from whom for how much?"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from kb.language.lexicon import words as w
from kb.language.questions.alternatives import alternatives
from kb.language.questions.grammar import Grammar
from kb.language.questions.question import Kind, Question
from kb.language.questions.rewording import plain_question
from kb.language.text.tokens import Word, split_words

_CIRCUMSTANCES: dict[str, Kind] = {"where": "where", "when": "when", "why": "why", "how": "how"}
_SINGULAR = {"have": "has", "were": "was", "are": "is", "their": "its", "they": "it"}
_JOINING = (",", "and")


class Gap(NamedTuple):
    role: str  # "subject", "object", a preposition, or else its kind
    kind: Kind
    asking: str  # "whom", "how much", "which banks"
    noun: str = ""  # what kind of thing is asked for: "banks"

    @property
    def heading(self) -> str:
        return f"{self.role} {self.asking}" if self.role in w.LINKS else self.asking


class Form(NamedTuple):
    text: str  # the question with only its first gap
    question: Question
    gaps: list[Gap]  # in the order asked
    singly: str  # `text` as it is asked of one sentence: "Which bank cut its rate?"
    either: Sequence[str] = ()  # `singly` with each side of its "or"

    @property
    def wanted(self) -> str:
        """What is asked for, in the singular: "Canadian bank"."""
        words = self.singly.split()
        asking = next((at for at, word in enumerate(words) if word.lower() in w.WH_WORDS), 0)
        return " ".join(words[asking + 1 : asking + len(self.gaps[0].asking.split())])

    def asking_for(self, gap: Gap, known: Mapping[str, str], planned: bool = False) -> str:
        """The question for one gap, when the `known` roles have been filled. The reader takes no plan for a deed."""
        question = self.question
        given = {"subject": question.subject, "object": question.object, **dict(question.roles)}
        parts = {role: question.text[words[0].start : words[-1].end] for role, words in given.items() if words}
        parts = {role: text for role, text in parts.items() if text != "something"} | dict(known)
        if gap == self.gaps[0] and gap.role == "subject" and not planned:
            return self.singly.replace(" something", f" {parts.get('object', 'it')}", 1)
        subject, object_ = parts.pop("subject", ""), parts.pop("object", "")
        if planned:
            wanting = "wants to" if gap.role == "subject" else f"does {subject or 'someone'} want to"
            clause = [wanting, question.verb, object_]
        elif subject or self.gaps[0].role != "object" or not question.verb_word:
            clause = ["did", subject or "they", question.verb, object_]
        else:
            clause = ["was", object_, question.verb_word.text]
        rest = (f"{role} {text}" for role, text in parts.items() if role in w.LINKS)
        stranded = "by" if gap.role == "subject" and not planned else gap.role if gap.role in w.LINKS else ""
        return f"{' '.join(filter(None, (gap.asking.replace('whom', 'who').capitalize(), *clause, *rest, stranded)))}?"

    def claims(self, item: str) -> list[str]:
        """Any one of which makes `item` an answer."""
        return list(dict.fromkeys(self._replace(singly=each).claim(item) for each in self.either or [self.singly]))

    def claim(self, item: str) -> str:
        """The statement that `item` fills the first gap: "Acme did buy Bolt in March."."""
        gap, question, words = self.gaps[0], self.question, self.singly.rstrip("?.").split()
        fronted = words[:1] if words[0].lower() in w.LINKS else []
        rest = words[len(fronted) + len(gap.asking.split()) :]
        phrases = (phrase for phrase in (question.subject, question.object) if phrase)
        subject = next((phrase for phrase in phrases if rest[1:] and rest[1].startswith(phrase[0].text)), None)
        if gap.role == "subject" or not subject or rest[0] not in w.QUESTION_AUXILIARIES:
            return f"{' '.join([item, *rest])}."
        size = len(question.text[subject[0].start : subject[-1].end].split())
        clause = [*rest[1 : 1 + size], rest[0], *rest[1 + size :]]
        verb = question.verb_word.text if question.verb_word else ""
        direct = gap.role == "object" and verb in clause
        at = clause.index(verb) + len((question.verb or "").split()) if direct else len(clause)
        if gap.role in w.LINKS and not fronted and gap.role in clause:  # "teamed up with _ for a meal"
            at = next(
                (i + 1 for i, word in enumerate(clause[:-1]) if word == gap.role and clause[i + 1] in w.LINKS), at
            )
        link = [word.lower() for word in fronted] or ["in"] * (gap.kind == "where")
        return f"{' '.join([*clause[:at], *link, item, *clause[at:]])}."


def read_form(text: str, grammar: Grammar) -> Form | None:
    """None for what has no gap, or no verb."""
    text = plain_question(text)
    words = split_words(text)
    first = next((at for at, word in enumerate(words) if word.form in w.WH_WORDS), len(words))
    later = list(_later_gaps(text, words, first, grammar))
    for start, end, gap in reversed(later):
        placeholder = f" {gap.noun or 'something'}" if gap.role == "object" else ""
        text = f"{text[:start].rstrip()}{placeholder}{text[end:]}"
    question = grammar.parse(text)
    if question.kind in (None, "yesno") or not question.verb:
        return None
    gaps = [first_gap(question), *(gap for _, _, gap in later)]
    if gaps[0].role == "object" and not question.subject:  # "Which firm was bought by whom?"
        gaps = [gap._replace(role="subject") if gap.role == "by" and gap.kind != "amount" else gap for gap in gaps]
    singly = _singly(text, question, grammar)
    return Form(text, question, gaps, singly, alternatives(singly, grammar.is_past))


def _singly(text: str, question: Question, grammar: Grammar) -> str:
    noun = question.wanted
    if not noun or question.kind == "count" or (one := grammar.singular(noun.lower)) == noun.lower:
        return text
    rest = re.sub(r"^['’] ", "'s ", question.text[noun.end :].removeprefix(" that"))
    if not question.subject or question.subject[0].start > (question.verb_word or noun).start:
        rest = re.sub(r"\w+", lambda word: _SINGULAR.get(word[0], word[0]), rest)
    return f"{question.text[: noun.start]}{noun.text[0]}{one[1:]}{rest.rstrip('.?')}?"


def first_gap(question: Question) -> Gap:
    kind, focus = question.kind or "what", question.focus
    asking = next((word for word in question.words if word.form in w.WH_WORDS), question.words[0])
    degree = question.helpers[:1] if kind in ("amount", "count", "when") else ()  # "how much", "what year"
    last = max((asking, *focus, *degree), key=lambda word: word.end)
    role = kind if kind in _CIRCUMSTANCES else question.gap or kind
    return Gap(
        role,
        kind,
        asking.lower + question.text[asking.end : last.end],
        noun.lower if (noun := question.wanted) else "",
    )


def _later_gaps(text: str, words: list[Word], first: int, grammar: Grammar) -> Iterator[tuple[int, int, Gap]]:
    """Each with where it starts and ends. A relative "who" or "which" is none."""
    done = first
    for at, word in enumerate(words):
        if at <= done or word.form not in w.WH_WORDS:
            continue
        before, end = words[at - 1].form, _phrase_end(words, at)
        direct = before not in _JOINING and _follows_verb(text, words[at - 1], grammar)
        linked = before in w.LINKS and not direct
        closed = end == len(words) or words[end].form in (*_JOINING, *w.LINKS, *w.WH_WORDS)
        if not (linked or direct or (closed and word.form in _CIRCUMSTANCES)):
            continue
        start = at - linked
        while words[start - 1].form in _JOINING:
            start -= 1
        asking = text[word.start : words[end - 1].end]
        kind = _kind(asking)
        role = kind if kind == "when" else before if linked else kind if kind in _CIRCUMSTANCES else "object"
        noun = words[end - 1].lower if end - at > 1 + (word.form == "how") else ""
        yield words[start].start, words[end - 1].end, Gap(role, kind, asking, noun)
        done = end - 1


def _phrase_end(words: list[Word], at: int) -> int:
    if words[at].form in ("who", "whom", "where", "when", "why"):
        return at + 1
    stops = (i for i in range(at + 1, len(words)) if words[i].form in w.FUNCTION_WORDS - {"much", "many"})
    return next(stops, len(words))


def _follows_verb(text: str, word: Word, grammar: Grammar) -> bool:
    question = grammar.parse(f"{text[: word.end]} something?")
    return [each.text for each in question.object] == ["something"] and not question.roles


def _kind(asking: str) -> Kind:
    if match := re.match(r"how (\w+)", asking):
        return "count" if match[1] == "many" else "amount"
    if asking.rpartition(" ")[2] in w.TIMES:
        return "when"
    return _CIRCUMSTANCES.get(asking, "who" if asking in ("who", "whom") else "what")
