"""Accounts in articles that are like those which state the event, but use another verb: a bid, for a purchase."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from graph.gathering import articles
from graph.search import Argument, Statement, events_of, search_text
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.questions.gaps import Form
from kb.language.text.tokens import word_texts
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import LONGEST
from kb.workflows.gather.accounts import Stated, account_of, act_named, act_nouns, is_in_prospect, party_of, read_status
from kb.workflows.gather.cells import NAME
from kb.workflows.gather.readings import Readings
from kb.workflows.gather.spans import parties_in
from kb.workflows.gather.stated import by_sentence
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account
from reasoning.scope import Scope

WORDS = 12
FEWEST_ARTICLES = 200
LEAST_MARGIN = 0.0
CONFIDENCE = 0.7


def kindred_accounts(
    ws: Workspace, form: Form, query: Query, stated: Sequence[Account[Stated]], scope: Scope, readings: Readings
) -> Iterator[Account[Stated]]:
    """For a question that gives only a verb. The reader is asked what the first name of each such article did."""
    verb = form.question.verb or ""
    words = dict.fromkeys((*_telling_words(query, stated), *act_nouns(verb)), 0.6) | query.search_words()
    told = {each.source.passage.report.node: each.source.passage.report for each in stated}
    count = max(len(told) // 2, FEWEST_ARTICLES)
    told |= {each[0].report.node: each[0].report for each in search_text(ws.graph, words, scope, count, 2 * count, 0)}
    whole = {each.source.passage.node for each in stated if "object" in each.parties and "subject" in each.parties}
    stems = query.vocabulary.bag(" ".join(words))
    prose = (report for report in told.values() if not report.tabular)
    openings = (each for opening in articles(ws.graph, prose, 1).values() for each in opening)
    leading = [
        each
        for each in openings
        if each.node not in whole
        and len(set(re.findall(NAME, each.text))) > 1
        and _may_tell(verb, each.text, len(stems & query.vocabulary.bag(each.text)))
    ]
    events = by_sentence(events_of(ws.graph, [passage.node for passage in leading]))
    actors = [(each, actor) for each in leading if (actor := _actor(verb, each.text, events[each.node]))]
    gap = next(gap for gap in form.gaps if gap.role == "object")
    asked = [
        (form.asking_for(gap, {"subject": actor.entity}, is_in_prospect(verb, passage.text)), passage.text[:LONGEST])
        for passage, actor in actors
    ]
    for (passage, actor), spans in zip(actors, readings.read(asked), strict=True):
        beside, likely = events[passage.node], (span for span in spans if span.margin > LEAST_MARGIN)
        readings_of = (parties_in(gap, passage.text, span.start, span.end, beside) for span in likely)
        for thing in next(filter(None, readings_of), []):
            if thing.key != actor.key:
                parties, source = {"subject": party_of(actor), "object": thing}, Stated(passage, None, (thing.text,))
                status = read_status(form.question, passage, None, beside, False)
                yield account_of(verb, parties, source, status, CONFIDENCE)


def _actor(verb: str, text: str, events: Sequence[Statement]) -> Argument | None:
    """The first name that does anything. Where a noun names the act, the one that does something with that."""
    if act_named(verb, text):
        events = [each for each in events if any(act_named(verb, thing.mention) for thing in each.filling("object"))]
    return next((subject for each in events for subject in each.filling("subject") if subject.named), None)


def _may_tell(verb: str, text: str, shared: int) -> bool:
    """`shared` counts its typical words. A bid or an offer may be for a deal, but is no plan to do anything else."""
    if act_named(verb, text):
        return True
    return verb in senses.CULMINATING if senses.PROSPECT.search(text) else shared > 1


def _telling_words(query: Query, stated: Sequence[Account[Stated]]) -> list[str]:
    sentences = {each.source.passage.text for each in stated}
    counts = Counter(chain.from_iterable(set(word_texts(text)) for text in sentences))
    plain = {word for word in counts if word.isalpha() and word.islower()}.difference(w.FUNCTION_WORDS, w.SPELLINGS)
    common = sorted(plain, key=lambda word: (-counts[word], word))[: 5 * WORDS]
    return sorted(common, key=lambda word: -counts[word] * query.vocabulary.rarity(word) ** 4)[:WORDS]
