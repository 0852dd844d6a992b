"""The features that a question, a sentence and an event's answer bring before the judge."""

from graph.search import Passage
from kb.language.lexicon.words import POSSESSIVES, PRONOUNS, wordset
from kb.language.text.numbers import has_number
from kb.language.text.tokens import split_words, word_texts
from kb.results import Answer
from kb.workflows.ask.findings import Finding, word_features
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import LONGEST
from kb.workflows.ask.roles import role_features
from kb.workflows.ask.spans import answer_features
from reasoning.answering.proposals import Proposal
from reasoning.answering.trees import Features
from reasoning.names import entity_key

CUT_SHORT = "Only the newest reports were read, so there may be more: narrow the question or its dates."

_THIRD_PERSON = {word for word, of in (PRONOUNS | POSSESSIVES).items() if of in ("he", "she", "it", "they")}
_OF_SENTENCES = wordset(
    "cover near_cover near_names near_words near_numbers near_headless verb near_verb focus document_cover "
    "missing_name missing_place title age untimely lacking lacking_words"
)


def question_features(lookup: Lookup) -> Features:
    query, question = lookup.query, lookup.query.question
    kind = {"how": "why", "amount": "number", "count": "number", "yesno": "whether"}.get(
        question.kind or "", question.kind
    )
    return {
        f"asks_{kind}": 1.0,
        f"asks_{question.tense}": 1.0,
        "asks_kind": float(bool(question.focus)),
        "asks_list": float(question.plural),
        "asks_state": float(question.verb in ("be", "have")),
        "asks_negative": float(question.negated),
        "question_words": len(question.words),
        "found": len(lookup.candidates),
        "figures": min(sum(has_number(each.passage.text) for each in lookup.candidates[:8]), 4),
        "question_names": len(query.names),
        "best_cover": max((each.features["near_cover"] for each in lookup.candidates), default=0.0),
        "unseen": 1 - max((each.features["document_cover"] for each in lookup.candidates), default=0.0),
    }


def sentence_features(lookup: Lookup, passage: Passage) -> Features:
    found = word_features(lookup.query.question, passage.text)
    found["sentence_words"] = len(passage.text.split())
    found["pronouns"] = float(not _THIRD_PERSON.isdisjoint(word_texts(passage.text.lower())))
    found["untensed"] = float(_is_untensed(lookup.query, passage.text[:LONGEST]))
    if day := passage.report.date:
        found["later_reports"] = sum(
            each.share for each in lookup.candidates if (each.passage.report.date or day) > day
        )
    if candidate := lookup.candidate(passage):
        found |= {name: candidate.features[name] for name in _OF_SENTENCES} | {"sentence_share": candidate.share}
    return found


def _is_untensed(query: Query, text: str) -> bool:
    """ "Who staged it?" beside "to stage" or "staging" alone."""
    verb, vocabulary = query.question.verb_word, query.vocabulary
    if not verb or query.question.tense != "past":
        return False
    forms = [word.lower for word in split_words(text) if vocabulary.stem(word.text) == vocabulary.stem(verb.text)]
    return bool(forms) and not any(map(vocabulary.is_past, forms))


def proposal(lookup: Lookup, finding: Finding, answer: Answer, own: Features) -> Proposal[Answer]:
    """`answer`, which rests first of all on `finding`, as the events' proposal."""
    text = answer.answers[0]
    features = sentence_features(lookup, finding.passage) | role_features(lookup, finding)
    features |= answer_features(lookup.query, text) | own
    answer = answer.noting(CUT_SHORT) if lookup.cut_short else answer
    return Proposal(text, "events", features, finding.passage.report.node, answer, entity_key(text))
