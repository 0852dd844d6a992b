"""Whether a question's answer lies in many documents, and must be gathered."""

from kb.workflows.ask.exact import exact_findings
from kb.workflows.ask.lookup import LISTED_SENTENCES, Lookup

CLOSE = 0.85  # of the question, which a sentence covers if it may give a further item


def wants_several(lookup: Lookup) -> bool:
    """ "Which banks ...?" wants names, and may have none."""
    question, vocabulary = lookup.query.question, lookup.query.vocabulary
    noun = question.wanted.lower if question.wanted else ""
    several = noun.endswith("s") or noun == "people"
    return question.kind == "what" and several and _is_of_events(lookup) and vocabulary.is_nameable(noun)


def may_be_several(lookup: Lookup) -> bool:
    """ "Who declared an emergency?" does not say. Several documents must, and they must not all name the same."""
    question = lookup.query.question
    singular = question.kind == "what" and question.focus and not question.plural
    if (
        question.kind not in ("who", "what", "where")
        or singular
        or question.wants_earliest
        or not _is_of_events(lookup)
    ):
        return False
    close = [hit.passage for hit in lookup.candidates[:LISTED_SENTENCES] if hit.features["cover"] >= CLOSE]
    findings = exact_findings(lookup)
    unexplained = {each.report.node for each in close} - {each.passage.report.node for each in findings}
    return len(unexplained) > 1 or (bool(unexplained) and len({each.key for each in findings}) > 1)


def _is_of_events(lookup: Lookup) -> bool:
    """How things stand is for the newest report to say, and what happened first for the oldest."""
    question = lookup.query.question
    state = question.verb == "be" or (question.tense == "present" and question.verb in ("own", "live", "work", "lead"))
    return bool(question.verb) and not state and not question.wants_latest
