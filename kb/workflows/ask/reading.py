"""The reader's proposals. The best sentences are reranked, and each is read with the text around it."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from graph.search import Passage
from kb.language.lexicon.words import NOBODY
from kb.results import Answer
from kb.workflows.ask import kinds
from kb.workflows.ask.exact import answer_text, naming, outdated_sentences
from kb.workflows.ask.findings import Finding, answer_from, is_answer
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.ranking import LONGEST, Hit
from kb.workflows.ask.reasons import reason_start
from kb.workflows.ask.roles import is_contradicted, is_part, label_and_event, role_features
from kb.workflows.ask.scoring import sentence_features
from kb.workflows.ask.spans import answer_features, place_features, trimmed
from kb.workflows.ask.timing import days_named
from kb.workflows.ask.tools import Models
from reasoning.answering.proposals import FLOOR, Proposal
from reasoning.answering.trees import Features
from reasoning.names import entity_key

MOST_RERANKED = 12
RERANKED_SHARE = 0.97  # of the chance that a retrieved sentence holds the answer
MOST_READ = 3
GAP = 6.0  # a sentence that scores so much less than the best is not read
SPANS = 6
LEAST_SHARE = 0.02  # of a span, among those of its window


class Ranked(NamedTuple):
    score: float
    relevance: float
    candidate: Hit


def read(lookup: Lookup, models: Models, room: int) -> Iterator[list[Proposal[Answer]]]:
    """The proposals of one window after another. A window is a sentence, and its neighbours up to `room` characters."""
    first = lookup.candidates[0]
    whole = all(each.around is first.around for each in lookup.candidates) and _window(first, room) == first.around
    ranked = _reranked(lookup, models, 2 if whole else MOST_RERANKED)
    seen: set[str] = set()
    windows: list[tuple[Ranked, list[Passage]]] = []
    for each in ranked:
        if each.candidate.passage.node not in seen and each.score > ranked[0].score - GAP and len(windows) < MOST_READ:
            windows.append((each, window := _window(each.candidate, room)))
            seen |= {passage.node for passage in window}
    lookup.fetch_events([passage for _, window in windows for passage in window])
    best, outdated = max(each.relevance for each in ranked), outdated_sentences(lookup)
    for number, (each, window) in enumerate(windows, 1):
        shared = {"window": number, "relevance": each.relevance - FLOOR, "relevance_behind": best - each.relevance}
        yield list(_proposals(lookup, models, each.candidate, window, shared, outdated))


def _reranked(lookup: Lookup, models: Models, most: int) -> list[Ranked]:
    """By the reranker's logit, and the log of the share that the words gave."""
    ranked = []
    shares = accumulate((each.share for each in lookup.candidates), initial=0.0)
    for candidate, before in zip(lookup.candidates[:most], shares, strict=False):
        if before < RERANKED_SHARE:
            text = candidate.passage.text
            relevance = models.reranker.score(lookup.query.text, lead_in(lookup, candidate, text) + text)
            ranked.append(Ranked(relevance + math.log(candidate.share + 1e-9), relevance, candidate))
    return sorted(ranked, key=lambda each: -each.score)


def _window(candidate: Hit, room: int) -> list[Passage]:
    anchor = candidate.passage
    if anchor.kind not in ("sentence", "title"):
        return [anchor]
    near = {passage.position: passage for passage in candidate.around if passage.kind == "sentence"}
    window, room = [anchor], room - len(anchor.text)
    while True:
        size = len(window)
        for at, position in ((0, window[0].position - 1), (len(near) + 1, window[-1].position + 1)):
            if position in near and len(near[position].text) <= room:
                window.insert(at, near[position])
                room -= len(near[position].text)
        if len(window) == size:
            return window


def lead_in(lookup: Lookup, candidate: Hit, text: str) -> str:
    """What the question has and `text` leaves to the rest of its document: the title, or else the names."""
    query, bag = lookup.query, lookup.query.vocabulary.bag(text[:LONGEST])
    lacking = {term.stem for term in query.terms if term.weight > 0.2 and not term.share_in(bag)}
    title = next((each.text for each in candidate.around if each.kind == "title"), "")
    if len(title) < 200 and not title.isupper() and lacking & query.vocabulary.bag(title):
        return f"{title.rstrip('.')}. "
    names = [name.text for name in query.names if name not in candidate.missing and lacking.issuperset(name.stems)]
    return f"{', '.join(names)}: " if names and candidate.passage.report.node else ""


def _proposals(
    lookup: Lookup, models: Models, candidate: Hit, window: list[Passage], shared: Features, outdated: set[str]
) -> Iterator[Proposal[Answer]]:
    text = " ".join(passage.text for passage in window)
    opening = lead_in(lookup, candidate, text)
    starts = list(accumulate((len(passage.text) + 1 for passage in window), initial=len(opening)))
    spans = [span for span in models.reader.read(lookup.query.text, opening + text) if span.start >= len(opening) - 1]
    found: dict[tuple[int, int, int], Features] = {}
    for span in spans:
        at = max(sum(start <= span.start + 1 for start in starts[:-1]) - 1, 0)
        place = at, *trimmed(window[at].text, max(span.start - starts[at], 0), span.end - starts[at])
        if place in found:
            found[place]["share"] += span.share
        elif place[1] < place[2] and len(found) < SPANS and (span.share >= LEAST_SHARE or not found):
            found[place] = {"margin": span.margin - FLOOR, "share": span.share, "behind": spans[0].margin - span.margin}
    current = {at for at, _, _ in found if window[at].node not in outdated}
    sentences = {at: sentence_features(lookup, window[at]) for at in current}
    for (at, start, end), own in found.items():
        if at in current:
            own |= shared | sentences[at] | {"off_anchor": float(window[at] is not candidate.passage)}
            yield from _proposal(lookup, window[at], start, end, own)


def _proposal(lookup: Lookup, passage: Passage, start: int, end: int, own: Features) -> Iterator[Proposal[Answer]]:
    query = lookup.query
    if (first := reason_start(passage.text, start, end) if query.question.kind == "why" else start) is None:
        return
    mention = passage.text[first:end]
    parties = (
        (statement, each) for statement in lookup.statements_in(passage) for each in statement.arguments if each.named
    )
    statement, party = next(((s, each) for s, each in parties if is_part(mention, each)), (None, None))
    text = mention
    if statement and party and len(mention) <= len(party.mention) + 4 and not kinds.has_name(mention):  # "the firm"
        text = answer_text(party, statement)
    label, statement = label_and_event(lookup, passage, mention)
    finding = Finding(text, entity_key(text), passage, label, statement, naming(lookup, text, passage), mention)
    if is_contradicted(lookup, finding) or (mention.lower() in NOBODY and finding.refutes):
        return
    features = own | role_features(lookup, finding)
    features |= answer_features(query, text) | place_features(lookup, passage.text, first, end)
    fit = lookup.best_fit(passage)  # with none, the label is of some other event that names the answer
    shown = finding if fit or is_answer(query.question, label) else finding._replace(label=None)
    if statement and query.question.kind == "when" and fit and fit.exact:
        dated = (each for each in fit.fillers if is_part(mention, each) and days_named(each.mention, statement))
        shown = next((shown._replace(text=answer_text(each, statement)) for each in dated), shown)
    key = party.key if party and party.head.lower() in mention.lower() else None
    features["resolved"] = float(text != mention)
    yield Proposal(text, "reader", features, passage.report.node, answer_from([[shown]]), key)
