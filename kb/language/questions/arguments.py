"""Shares out a question's words among its subject, object and prepositions, once its verb is known."""

from dataclasses import replace

from kb.language.clauses.auxiliaries import VerbGroup
from kb.language.lexicon import words as w
from kb.language.lexicon.words import wordset
from kb.language.questions.question import Phrase, Question, Tense
from kb.language.text.tokens import Word

_ROLES = w.LINKS | {"when"}
_DEICTICS = wordset("this last next each every")


def tense_of(group: VerbGroup, progressive: bool = False) -> Tense:
    if progressive or group.modality != "actual" or "being" in group.auxiliaries:
        return "open"
    return "present" if group.tense == "present" else "past"


def copula(question: Question, auxiliary: Word, words: Phrase) -> Question:
    """ "Who is Acme's chairman?", "Is Smith the chairman?", "When is the dividend payable?"."""
    negated = any(word.form in w.NEGATIONS for word in words)
    tense = tense_of(VerbGroup([auxiliary.form], past=False))
    verb = "be" if auxiliary.form in w.BE else None
    question = replace(question, verb=verb, tense=tense, negated=negated)
    if question.kind in ("who", "what") and not question.gap and words and words[-1].form not in w.LINKS:
        question = replace(question, gap="subject")
    if question.gap == "subject":
        return with_arguments(question, (), words, passive=False)
    end = next((i for i in range(1, len(words)) if _ends_subject(words, i)), len(words))
    return with_arguments(question, words[:end], words[end:], passive=False)


def _ends_subject(words: Phrase, i: int) -> bool:
    word, after = words[i], words[i + 1 : i + 2]
    if word.form in ("'s", "'", "of", "and"):
        return False
    possessor = bool(after) and after[0].form == "'s" and i > 1
    left_name = words[i - 1].capitalised and (not word.capitalised or possessor)
    return left_name or word.form in w.SPECIFIERS | _ROLES


def with_arguments(question: Question, subject: Phrase, words: Phrase, passive: bool) -> Question:
    """Share out the words after the verb among the object and the prepositions, and find the gap."""
    parts: list[tuple[str, list[Word]]] = [("object", [])]
    for word in words:
        if word.form in _ROLES and not word.capitalised and (word.form != "of" or word is words[-1]):
            parts.append((word.form, []))
        elif word.form in _DEICTICS and words[-1].form in w.TIMES:
            parts.append(("time", [word]))
        elif word.form not in w.ASPECT_ADVERBS or parts[-1][1]:
            parts[-1][1].append(word)
    (_, direct), *rest = parts
    stranded = next((role for role, filler in rest if not filler), None)
    gap = question.gap or stranded
    if not gap and question.kind in ("who", "what", "amount", "count") and not direct:
        gap = "object"
    roles = tuple((role, tuple(filler)) for role, filler in rest if filler)
    if not passive:
        return replace(question, subject=subject, object=tuple(direct), roles=roles, gap=gap)
    agent = next((filler for role, filler in roles if role == "by"), ())
    roles = tuple(role for role in roles if role[0] != "by") + ((("as", tuple(direct)),) if direct else ())
    gap = "subject" if gap == "by" and question.kind != "amount" else "object" if gap == "subject" else gap
    return replace(question, subject=agent, object=subject, roles=roles, gap=gap)
