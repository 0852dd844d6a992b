"""One answer from one sentence, and what a set of them adds up to."""

import datetime
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from graph.search import Passage, Statement
from kb.language.lexicon import senses
from kb.language.questions.question import Question
from kb.language.text.tokens import find_words
from kb.results import Answer, Evidence
from kb.workflows.ask.ranking import wording
from reasoning.answering.trees import Features

MOST_EVIDENCE = 3  # sentences for one answer

NEGATED = "negated"
_ARTICLE = re.compile(r"^(?:the|an?) ", re.I)
_SURENESS = {None: 0, "disputed": 1, "planned": 2, "possible": 3}
_REFUTING = (NEGATED, "denied", "called off")


class Finding(NamedTuple):
    text: str
    key: str  # the same for every spelling of the answer
    passage: Passage
    label: str | None = None  # why it is no plain fact: "planned", "negated", ...
    statement: Statement | None = None
    naming: Passage | None = None  # the sentence that spells out a name which `passage` only refers to
    mention: str = ""  # the answer as `passage` words it

    @property
    def date(self) -> datetime.date:
        """Of the report. One with no date counts as the oldest."""
        return self.passage.report.date or datetime.date.min

    @property
    def refutes(self) -> bool:
        return self.label in _REFUTING

    def evidence(self) -> Evidence:
        return marked(evidence_of(self.passage, self.label, self.statement), self.mention or self.text)


def evidence_of(passage: Passage, label: str | None = None, statement: Statement | None = None) -> Evidence:
    report = passage.report
    nodes = (statement.node, passage.node) if statement else (passage.node,)
    return Evidence(
        passage.text, report.name, report.source, report.date, label, report.fields, nodes, precision=report.precision
    )


def marked(evidence: Evidence, *answers: str) -> Evidence:
    """With the places where it has these words, whatever their case and article."""
    found = (find_words(evidence.text, _ARTICLE.sub("", text)) for text in answers if text)
    return replace(evidence, marks=tuple(sorted(set(filter(None, found)))))


def label_of(question: Question, statement: Statement) -> str | None:
    """What sets the event apart from a plain fact of the polarity that the question asks for."""
    if statement.modality == "denied":
        return "denied"
    if statement.negated != question.negated:
        return NEGATED
    made = statement.nominal and statement.verb in ("bid", "offer") and statement.modality == "planned"
    return None if statement.modality == "actual" or made else statement.modality


def word_features(question: Question, text: str) -> Features:
    """Whether a sentence has words that deny or put off, and the question has not."""
    cues = (("denial_words", senses.DENIAL), ("prospect_words", senses.PROSPECT), ("hedge_words", senses.HEDGE))
    return {name: float(bool(words.search(text)) and not words.search(question.text)) for name, words in cues}


def is_answer(question: Question, label: str | None) -> bool:
    """A plan answers "Who is buying?", with its label, but neither "Who bought?" nor "Who owns?"."""
    if label in _REFUTING:
        return False
    stative = question.tense == "present" and question.verb in ("be", "own", "have", "hold")
    return label in (None, "disputed") or not (question.tense == "past" or stative)


def settle(question: Question, findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings that stand, grouped by answer, newest first. A group's first finding carries its label."""
    groups: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda each: each.date, reverse=True):
        groups.setdefault(finding.key, []).append(finding)
    standing = []
    for group in groups.values():
        answers = sorted((each for each in group if is_answer(question, each.label)), key=lambda each: bool(each.label))
        if not answers:
            continue
        # What was denied and later happened is a fact. What was reported and then denied is in dispute.
        later = [each for each in group if each.refutes and each.date >= answers[0].date]
        if later and question.tense != "past" and later[0].label == NEGATED and later[0].date > answers[0].date:
            continue
        standing.append([answers[0]._replace(label="disputed"), *later, *answers[1:]] if later else answers)
    return sorted(standing, key=precedence, reverse=True)


def precedence(group: list[Finding]) -> tuple[int, datetime.date, bool, int]:
    """The surest first, then the newest, then names before descriptions, then the most reported."""
    first = group[0]
    return -_SURENESS.get(first.label, len(_SURENESS)), first.date, not first.text.islower(), len(distinct(group))


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """Without reprints."""
    first: dict[str, Finding] = {}
    for finding in findings:
        first.setdefault(wording(finding.passage.text), finding)
    return list(first.values())


def answer_from(groups: list[list[Finding]], note: str | None = None) -> Answer:
    shown = distinct(finding for group in groups for finding in distinct(group)[:MOST_EVIDENCE])
    naming = {group[0].naming.node: (group[0].naming, group[0].text) for group in groups if group[0].naming}
    quoted = {finding.passage.node for finding in shown}
    evidence = [finding.evidence() for finding in shown]
    evidence += (marked(evidence_of(passage), name) for node, (passage, name) in naming.items() if node not in quoted)
    labels = [group[0].label for group in groups]
    return Answer([group[0].text for group in groups], evidence, labels=labels if any(labels) else [], note=note)
