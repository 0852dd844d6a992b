"""Events that end a plan."""

import datetime

from graph.search import Statement
from kb.language.clauses.nominals import EVENT_NOUNS
from kb.language.lexicon import senses
from kb.language.questions.question import Question
from kb.language.text.tokens import find_words
from kb.workflows.ask.findings import Finding
from kb.workflows.ask.lookup import Lookup

ENDED = senses.UNDERTAKINGS | EVENT_NOUNS.keys()  # what can be called off


def calls_off(statement: Statement) -> bool:
    """Whether it ends a plan: "abandoned the deal", "the talks collapsed"."""
    if statement.verb not in senses.CANCELLING or statement.negated or statement.modality not in ("actual", "planned"):
        return False
    ended = statement.filling("object", "from") or statement.filling("subject")
    return any(each.head.lower() in ENDED for each in ended)


def is_called_off(lookup: Lookup, plan: Finding) -> bool:
    """Whether a report that is no older ends it."""
    stated = (each for own in lookup.statements.values() for each in own if plan.label in ("planned", "possible"))
    later = (each for each in stated if (each.passage.report.date or datetime.date.min) >= plan.date)
    return any(is_given_up(lookup.query.question, each, plan.text) for each in later)


def is_given_up(question: Question, statement: Statement, answer: str) -> bool:
    """Whether `answer` calls off what the question takes to be so."""
    if question.helpers or question.verb in senses.CANCELLING or not calls_off(statement):
        return False
    asked = [word.text for word in (*question.subject, *question.object) if word.capitalised]
    parties = " ".join(f"{each.mention} {each.entity}" for each in statement.arguments)
    return (
        bool(asked)
        and all(find_words(parties, name) for name in (*answer.split()[:1], *asked[:1]))
        and not senses.PROSPECT.search(question.text)
    )
