"""Whether a question's answer lies in many documents, and must be gathered. Gathering reads twenty times as much."""

from graph.search import Passage
from kb.language.questions.summaries import Summary
from kb.language.text.numbers import has_number
from kb.workflows.ask.findings import Finding
from kb.workflows.ask.lookup import LISTED_SENTENCES, Lookup
from kb.workflows.ask.ranking import LONGEST, Hit
from kb.workflows.ask.tools import Models
from reasoning.answering.wording import say_the_same

CLOSE = 0.75  # of the question, which a sentence covers if it may give a further item
NEAR = 0.45  # the same, for a question that shows that it wants several, or that three documents come near
TRIED = 3  # sentences that are read to see whether they name different answers
CLEAR = 1.0  # the margin of such an answer
PARTICULAR = 4  # telling words
CLOSED = 0.9  # the confidence at which an answer to so many words is taken for the only one
LONGEST_QUESTION = 16  # words, past which a question describes one occurrence


def wants_several(lookup: Lookup) -> bool:
    """ "Which banks ...?" wants names, and may have none."""
    question = lookup.query.question
    noun = question.wanted.lower if question.wanted else ""
    several = any(word.form == "which" for word in question.words[:3]) and question.plural
    return several and _is_of_events(lookup) and lookup.query.vocabulary.is_nameable(noun)


def may_be_summed(lookup: Lookup, summary: Summary) -> bool:
    """A superlative needs figures from several documents, unless the graph has them."""
    if summary.operation not in ("most", "least") or lookup.query.question.verb == "be":
        return True
    figures = {hit.passage.report.node for hit in lookup.candidates[:LISTED_SENTENCES] if has_number(hit.passage.text)}
    return len(figures) > 1 and _is_of_events(lookup)


def further_sentences(lookup: Lookup, findings: list[Finding]) -> list[Passage]:
    """ "Who declared an emergency?" does not say that it wants several. These may name more than the graph has."""
    question = lookup.query.question
    singular = question.kind == "what" and question.focus and not question.plural
    askable = question.kind in ("who", "what", "where") and not (singular or question.wants_earliest)
    if not (askable and _is_of_events(lookup)):
        return []
    explained = {each.passage.report.node for each in findings}
    hits = [hit for hit in lookup.candidates[:LISTED_SENTENCES] if hit.passage.report.node not in explained]
    close = _one_each(hits, NEAR if question.plural else CLOSE)
    if close[1:] or len({each.key for each in findings}) > 1:
        return close[:TRIED]
    near = _one_each(hits, NEAR) if question.kind == "who" and not findings else []
    return near[:TRIED] if near[2:] else []


def is_particular(lookup: Lookup, confidence: float) -> bool:
    """Whether it describes one occurrence, by a name and more, and the judge has no doubt of its answer."""
    query = lookup.query
    return confidence >= CLOSED and bool(query.names) and sum(term.weight > 0.2 for term in query.terms) >= PARTICULAR


def _one_each(hits: list[Hit], least: float) -> list[Passage]:
    """Each document's best sentence among those that cover so much of the question."""
    found: dict[str, Passage] = {}
    for hit in hits:
        if hit.features["cover"] >= least:
            found.setdefault(hit.passage.report.node, hit.passage)
    return list(found.values())


def name_several(lookup: Lookup, findings: list[Finding], sentences: list[Passage], models: Models | None) -> bool:
    answers = [finding.text for finding in findings]
    for text in (each.text[:LONGEST] for each in sentences):
        spans = models.reader.read(lookup.query.text, text, top=1) if models else []
        answers += (text[span.start : span.end].strip() for span in spans if span.margin > CLEAR)
        if any(not say_the_same(each, answers[0]) for each in answers):
            return True
    return False


def _is_of_events(lookup: Lookup) -> bool:
    """How things stand is for the newest report to say."""
    question = lookup.query.question
    state = question.tense == "present" and question.verb in ("own", "live", "work", "lead")
    state |= question.verb == "be" and not (question.plural and question.tense == "past")
    return bool(question.verb) and not (state or question.wants_latest) and len(question.words) <= LONGEST_QUESTION
