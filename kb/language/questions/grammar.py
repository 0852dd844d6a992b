"""Reads a question's clause off its word order.

English questions have few shapes, and WordNet tells which words can be verbs. spaCy's model was trained on
statements, and takes longer to load than a whole answer takes.
"""

import math
from dataclasses import replace
from functools import lru_cache

from kb.language.clauses.auxiliaries import VerbGroup
from kb.language.clauses.implications import OVER_VERB
from kb.language.lexicon import words as w
from kb.language.lexicon.wordnet import Part, WordNet
from kb.language.lexicon.words import wordset
from kb.language.questions.arguments import copula, tense_of, with_arguments
from kb.language.questions.periods import find_period
from kb.language.questions.question import Kind, Phrase, Question
from kb.language.questions.rewording import last_question, plain_question
from kb.language.text.tokens import Word, split_words

_KINDS: dict[str, Kind] = {"who": "who", "whom": "who", "whose": "who", "where": "where", "when": "when", "why": "why"}
_PARTS: tuple[Part, ...] = ("verb", "noun", "adj")
_SORTS = wordset("kind kinds type types sort sorts")
_HINTING = wordset("appear seem ask appoint like need")  # they imply nothing of their infinitive
_ASPECTUAL = wordset("manage begin start continue come go")  # others that imply it also take objects: "use to buy"
_RELATIVES = wordset("that which who")
_SUBORDINATORS = wordset("when while before after until because if")
_WITHIN_VERB = w.NEGATIONS | w.ASPECT_ADVERBS | wordset("soon later now always once only")


class Grammar:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._odds = lru_cache(maxsize=10_000)(self._verb_odds)

    def parse(self, text: str) -> Question:
        text = plain_question(text)
        words = tuple(split_words(text))
        period = find_period(text)
        start = last_question(text)
        asked = (x for x in words if x.start >= start and x.text != ",")
        clause = tuple(x for x in asked if not (period and period.start <= x.start < period.end))
        deed = self._without_plan(clause)
        question = self._read(Question(text, None, words, period=period), deed)
        return question if deed == clause else replace(question, tense="open")

    def singular(self, noun: str) -> str:
        return next((lemma for lemma in self._wordnet.lemmas(noun, "noun") if lemma != noun), noun)

    def is_past(self, word: Word) -> bool:
        return self._verb(word, ("past",)) is not None

    def _without_plan(self, clause: Phrase) -> Phrase:
        """ "Who sold it or agreed to?" and "... or said it would?" ask for deeds and plans alike."""
        forms = [word.form for word in clause]
        for at in (at for at in range(2, len(clause) - 1) if forms[at] == "or"):
            verb, after = self._verb(clause[at + 1], ("past", "base")), forms[at + 2 : at + 4]
            if verb and OVER_VERB.get(verb[0]) == "planned" and (verb[1] == "past" or after[:1] == ["to"]):
                repeated = after[1:] and after[0] == "to" and self._verb(clause[at + 3], ("base",))
                return clause[:at] + clause[at + 2 + (after[:1] == ["to"]) + bool(repeated) :]
            if verb and verb[0] == "say" and after[1:] in (["would"], ["will"]):
                return clause[:at] + clause[at + 4 :]
        return clause

    def _read(self, question: Question, clause: Phrase) -> Question:
        if clause and clause[0].form in w.QUESTION_AUXILIARIES:
            return self._inverted(replace(question, kind="yesno"), clause)
        asking = [i for i, word in enumerate(clause) if word.form in w.WH_WORDS]
        if not asking:
            return question
        # After a statement, an earlier "who" or "which" is a relative: "The firm which fell was sold to whom?"
        at = asking[0] if asking[0] <= 1 or not _is_relative(clause, asking[0]) else asking[-1]
        question, rest = self._asking(question, clause[at:])
        fronted = clause[at - 1].form if at and clause[at - 1].form in w.LINKS else None
        if not rest and at > 1:  # "Acme bought what?"
            return self._in_place(replace(question, gap=fronted or "object"), clause[: at - bool(fronted)])
        if rest and rest[0].form in w.QUESTION_AUXILIARIES and not self._verb_follows(question, rest):
            return self._inverted(replace(question, gap=fronted), rest)
        return self._direct(replace(question, gap="subject"), rest)

    def _asking(self, question: Question, words: Phrase) -> tuple[Question, Phrase]:
        """Take the phrase that asks, such as "how much sugar", off the front of `words`."""
        first, rest = words[0].form, words[1:]
        kind = _KINDS.get(first, "what")
        helpers: Phrase = ()
        if first == "how":
            if not rest or rest[0].form in w.QUESTION_AUXILIARIES:
                return replace(question, kind="how"), rest
            kind, helpers, rest = "count" if rest[0].form == "many" else "amount", rest[:1], rest[1:]
        elif first in _KINDS and first != "whose":
            return replace(question, kind=kind), rest
        end = self._focus_end(rest, needed=first in ("which", "whose") or kind == "count")
        focus = rest[:end]
        if kind == "what" and focus and focus[-1].form in w.TIMES:
            kind, helpers = "when", focus
        helpers += tuple(word for word in focus[:1] if word.form in _SORTS)
        focus = tuple(word for word in focus if word not in helpers)
        rest = rest[end + 1 :] if rest[end : end + 1] and rest[end].form in _RELATIVES else rest[end:]
        return replace(question, kind=kind, focus=focus, ends_in_noun=self._ends_in_noun(focus), helpers=helpers), rest

    def _ends_in_noun(self, focus: Phrase) -> bool:
        """Not so where more of the clause was taken with it: "zoos received", "producers outside"."""
        if not focus or focus[-1].capitalised or any(word.form in w.FUNCTION_WORDS for word in focus):
            return False
        last = focus[-1].form
        return bool(self._wordnet.lemmas(last, "noun")) and not self._wordnet.lemmas(last, "adv")

    def _focus_end(self, words: Phrase, needed: bool) -> int:
        """Where the verb, or what else follows the phrase that asks, begins."""
        for i, word in enumerate(words):
            if word.form in w.QUESTION_AUXILIARIES | _RELATIVES and not word.capitalised:
                before = self._best_verb(
                    words[:i], ("past", "s") if word.form in _RELATIVES else ("past",), first=needed
                )
                inverted = word.form in w.DO or before is None or before >= i - 1
                return i if inverted or words[before or 0].joined else before or 0
        verb = self._best_verb(words, ("past", "s", "base"), first=needed)
        if verb is None:
            return len(words)
        # In "Which firms Acme bought", the name is the subject.
        named = next((i for i in range(1, verb) if all(word.capitalised for word in words[i:verb])), verb)
        return named if not words[named - 1].capitalised and words[named - 1].form not in w.LINKS else verb

    def _verb_follows(self, question: Question, words: Phrase) -> bool:
        """Whether the auxiliary that opens `words` has no subject after it, as in "who will buy"."""
        if question.kind in ("where", "when", "why", "how"):
            return False
        first = words[0].form
        rest = [word for word in words[1:] if word.form not in _WITHIN_VERB]
        if not rest or rest[0].form in w.QUESTION_AUXILIARIES:
            return True
        if first in w.HAVE and self._best_verb(words[1:], ("past",), first=True) is None:
            return True
        if first in w.DO and self._best_verb(tuple(rest), ("base",), first=True) is not None:
            return words[1].form in w.NEGATIONS and self._verb(rest[0], ("base",)) is not None
        return self._verb(rest[0], _forms_after(first)) is not None

    def _inverted(self, question: Question, words: Phrase) -> Question:
        """An auxiliary, the subject, then the verb: "did Acme buy Bolt"."""
        auxiliary, rest = words[0], words[1:]
        if question.kind == "yesno" and rest and rest[0].form in w.NEGATIONS:  # "Didn't Acme ...?" asks the same
            rest = rest[1:]
        verb = self._verb_after_subject(auxiliary.form, rest)
        if verb is None:
            return copula(question, auxiliary, rest)
        start = verb
        while start > 1 and rest[start - 1].form in w.QUESTION_AUXILIARIES | _WITHIN_VERB:
            start -= 1
        clause = self._clause(question, rest[:start], (auxiliary, *rest[start:verb]), rest[verb:])
        # In "Who is the head of the firm owned by Acme?", no part of "owned by Acme" is left to ask for.
        whole = clause.gap is None or (clause.gap == "object" and bool(clause.object))
        describes = auxiliary.form in w.BE and question.kind in ("who", "what") and whole and not question.focus
        return copula(question, auxiliary, rest) if describes else clause

    def _verb_after_subject(self, auxiliary: str, words: Phrase) -> int | None:
        """The last verb of its group, and not one of a later clause: "was Ada *in* when Bo came" has none."""
        own, forms = words[: _clause_end(words)], _forms_after(auxiliary)
        verb = self._best_verb(own, forms, first=True, least=-3 if auxiliary in w.BE else -99)
        if verb is None and auxiliary not in w.BE:
            verb = self._best_verb(words, forms, first=True)
        while verb and auxiliary not in w.DO and words[verb].form in w.BE | w.HAVE:  # "has it *been* cleaned"
            after = next((i for i in range(verb + 1, len(words)) if words[i].form not in _WITHIN_VERB), None)
            if after is None or not self._verb(words[after], _forms_after(words[verb].form)):
                break
            verb = after
        return verb

    def _in_place(self, question: Question, words: Phrase) -> Question:
        """A statement whose last part was the word that asks."""
        at = next((i for i, word in enumerate(words) if i and word.form in w.QUESTION_AUXILIARIES), None)
        return (
            self._inverted(question, (words[at], *words[:at], *words[at + 1 :]))
            if at
            else self._direct(question, words)
        )

    def _direct(self, question: Question, words: Phrase) -> Question:
        """The order of a statement, with or without its subject: "bought Bolt"."""
        start = next(
            (i for i, x in enumerate(words) if x.form not in w.QUESTION_AUXILIARIES | _WITHIN_VERB),
            None,
        )
        if start is None:
            return question
        if self._verb(words[start], ("past", "s", "base", "ing")):
            return self._clause(question, (), words[:start], words[start:])
        if start and words[start - 1].form in w.HAVE:
            return self._clause(question, (), words[: start - 1], words[start - 1 :])
        if start and words[start - 1].form in w.BE:
            return copula(question, words[start - 1], words[start:])
        verb = self._best_verb(words, ("past", "s", "base"), first=True)
        if verb is None:
            return question
        gap = None if question.gap == "subject" else question.gap
        return self._clause(replace(question, gap=gap), words[:verb], (), words[verb:])

    def _clause(self, question: Question, subject: Phrase, auxiliaries: Phrase, words: Phrase) -> Question:
        """`words` start at the first verb."""
        last = next((word.form for word in reversed(auxiliaries) if word.form in w.QUESTION_AUXILIARIES), "")
        verb, form = self._verb(words[0], _forms_after(last)) or (words[0].form, "base")
        group = VerbGroup((word.form for word in auxiliaries), past=form == "past")
        tense, passive, negated = tense_of(group, progressive=form == "ing"), group.passive, group.negated
        helpers = question.helpers
        while inner := self._inner_verb(verb, words):
            negated ^= OVER_VERB.get(verb) == "false"
            tense = tense if OVER_VERB.get(verb) in ("true", "false") and form != "ing" else "open"
            helpers, words = (*helpers, words[0]), words[inner:]
            passive = words[0].form == "be" and any(self._verb(word, ("past",)) for word in words[1:2])
            words = words[passive:]
            verb, form = self._verb(words[0], ("base", "ing", "past")) or (words[0].form, "base")
        verb_word, rest = words[0], words[1:]
        if rest and rest[0].form in w.VERB_PARTICLES and self._wordnet.offsets(f"{verb} {rest[0].form}", "verb"):
            verb, rest = f"{verb} {rest[0].form}", rest[1:]
        question = replace(question, verb=verb, verb_word=verb_word, helpers=helpers, tense=tense, negated=negated)
        return with_arguments(question, subject, rest, passive)

    def _inner_verb(self, verb: str, words: Phrase) -> int:
        """How far on the verb lies that this one only introduces: "plan to buy", "consider buying". Else 0."""
        effect = OVER_VERB.get(verb)
        if effect not in ("planned", "possible", "false") and verb not in _HINTING | _ASPECTUAL:
            return 0
        if len(words) > 2 and words[1].form == "to" and self._verb(words[2], ("base",)):
            return 2
        return int(effect != "false" and len(words) > 1 and self._verb(words[1], ("ing",)) is not None)

    def _best_verb(self, words: Phrase, forms: tuple[str, ...], first: bool, least: float = -99) -> int | None:
        """The position of the word most like the main verb. With `first`, at least one word comes before it."""
        scores = {}
        for i in range(int(first), len(words)):
            before = words[i - 1].form if i else ""
            if not (verb := self._verb(words[i], forms)) or before in (w.SPECIFIERS | w.LINKS) - {"'s"}:
                continue
            after = words[i + 1] if i + 1 < len(words) else None
            closes = not after or after.capitalised or after.text[0].isdigit() or after.form in w.FUNCTION_WORDS
            score = self._odds(verb[0]) + (2 if verb[1] in ("past", "ing") else 0) + 2 * closes + (not after) - 0.3 * i
            score -= 4 * bool(after and after.form in ("of", "'s")) + 6 * (before in (*_RELATIVES, "'s", "'", "or"))
            score -= 6 * words[i].joined + 3 * (verb[0] == words[i].form and "past" in forms and "base" not in forms)
            scores[i] = score - 3 * any(word.form in _RELATIVES for word in words[max(i - 3, 0) : i])
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best is not None and scores[best] > least else None

    def _verb(self, word: Word, forms: tuple[str, ...]) -> tuple[str, str] | None:
        """The lemma and form of `word` as a verb in one of `forms`."""
        if word.capitalised or word.form in w.FUNCTION_WORDS - w.QUESTION_AUXILIARIES:
            return None
        text = word.form.removeprefix("re-")
        for lemma in sorted(self._wordnet.lemmas(text, "verb"), key=self._odds, reverse=True):
            inflected = "ing" if text.endswith("ing") else "s" if text.endswith("s") else "past"
            own = (inflected,) if lemma != text else ("past", "base") if text in w.PLAIN_PAST else ("base",)
            if form := next((form for form in forms if form in own), None):
                return lemma, form
        return None

    def _verb_odds(self, lemma: str) -> float:
        seen = self._wordnet.frequency
        verb, noun, adjective = (seen(lemma, part) + len(self._wordnet.offsets(lemma, part)) for part in _PARTS)
        return max(-3.0, min(3.0, math.log((verb + 0.5) / (noun + adjective + 0.5))))


def _clause_end(words: Phrase) -> int:
    """Where a clause or a phrase begins that only says when or why."""
    return next((i for i, word in enumerate(words) if i and word.form in _SUBORDINATORS), len(words))


def _is_relative(clause: Phrase, at: int) -> bool:
    return clause[at].form in ("who", "which", "where", "when", "whose") and clause[at - 1].form not in w.LINKS


def _forms_after(auxiliary: str) -> tuple[str, ...]:
    if auxiliary in w.BE:
        return "ing", "past"
    if auxiliary in w.HAVE:
        return ("past",)
    return ("base",) if auxiliary else ("past", "s", "base", "ing")
