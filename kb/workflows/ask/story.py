"""A question on a story: what its world model proposes, and what is read in its text."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from graph.search import Argument, Origin, Passage, Statement
from kb.results import Answer
from kb.workflows.ask.findings import evidence_of, marked
from kb.workflows.ask.lookup import SENTENCES, Lookup
from kb.workflows.ask.query import prepare
from kb.workflows.ask.ranking import rank
from kb.workflows.ask.reading import read
from kb.workflows.ask.scoring import question_features, sentence_features
from kb.workflows.ask.spans import answer_features
from kb.workflows.ask.tools import Models, Tools
from kb.workflows.ask.verdicts import verdict_proposals
from kb.workflows.tell import Consulted
from kb.workspace import Workspace
from reasoning.answering.proposals import Proposal
from reasoning.answering.trees import Features
from reasoning.answering.wording import say_the_same
from reasoning.documents import Block, Document
from reasoning.limits import SENTENCE_CHARACTERS

NEAREST = 2
WINDOW = 1_800  # characters that are read around a sentence, which is the whole of a short story


class StoryProposers:
    def __init__(self, ws: Workspace, question: str, consulted: Consulted) -> None:
        tools = ws.keep(Tools)
        self._consulted = consulted
        query = prepare(None, question, tools.grammar, tools.vocabulary)
        report = Origin("", consulted.story, None, None, {})
        self._passages = {
            at: Passage(str(at), line[:SENTENCE_CHARACTERS], "sentence", at, 0.0, report)
            for at, line in consulted.lines.items()
        }
        self.lookup = Lookup(query, rank(query, [list(self._passages.values())]), partial(_events_in, ws))
        reply = consulted.reply
        decided = reply.left_open or reply.settled
        self.readable = bool(self.lookup.candidates) and query.question.kind != "yesno" and not decided
        self.context = question_features(self.lookup) | {
            "in_story": 1.0,
            f"world_{reply.query}": 1.0,
            "world_silent": float(not reply.answers),
        }

    def from_graph(self) -> list[Proposal[Answer]]:
        answer, query = self._consulted.answer, self.lookup.query
        if not answer.answers:
            return self._verdicts() if query.question.kind == "yesno" and not self._consulted.reply.left_open else []
        path = [self._passages[at] for at in self._consulted.path]
        covered = query.vocabulary.bag(" ".join([*self._consulted.things, *(passage.text for passage in path)]))
        weight = sum(term.weight for term in query.terms) or 1.0
        features = answer_features(query, answer.answers[0]) | {
            "items": len(answer.answers),
            "says_no": float(answer.answers[0] in ("no", "nothing", "0")),
            "path_length": len(path),
            "path_cover": sum(term.weight * term.share_in(covered) for term in query.terms) / weight,
            "path_words": max((len(passage.text.split()) for passage in path), default=0),
        }
        if path:
            features |= sentence_features(self.lookup, path[-1]) | self._afterwards(path[-1].position)
        evidence = [marked(item, *answer.answers) for item in answer.evidence]
        return [Proposal(answer.answers[0], "world", features, "", replace(answer, evidence=evidence))]

    def by_reading(self, models: Models) -> Iterator[list[Proposal[Answer]]]:
        for found in read(self.lookup, models, WINDOW):
            yield [self._told(each) for each in found if not self._is_outdated(each)]

    def unknown(self) -> Answer:
        close = (each.passage for each in self.lookup.candidates[:NEAREST] if each.features["cover"] > 0.2)
        nearest = [replace(evidence_of(passage), nodes=()) for passage in close]
        return Answer(
            origin="story",
            nearest=nearest,
            note=None if self._consulted.answer.answers else self._consulted.answer.note,
        )

    def _is_outdated(self, span: Proposal[Answer]) -> bool:
        """Whether it is from a line that the world model took in, and went on from, to say how things stand now."""
        reply, path = self._consulted.reply, self._consulted.path
        if not reply.answers or reply.query not in ("count", "having") or self.lookup.query.question.tense == "past":
            return False
        passed = path if reply.query == "count" else path[:-1]
        return _line_of(span) in passed and not say_the_same(span.text, reply.answers[0])

    def _verdicts(self) -> list[Proposal[Answer]]:
        self.lookup.fetch_events(
            sorted((each.passage for each in self.lookup.candidates[:SENTENCES]), key=lambda each: each.position)
        )
        # A story has one teller, and what its people only claim is not so.
        return [self._told(each) for each in verdict_proposals(self.lookup) if "disputed" not in each.result.labels]

    def _told(self, proposal: Proposal[Answer]) -> Proposal[Answer]:
        answer = proposal.result
        features = proposal.features | self._afterwards(_line_of(proposal))
        evidence = [replace(item, nodes=()) for item in answer.evidence]
        return proposal._replace(features=features, result=replace(answer, origin="story", evidence=evidence))

    def _afterwards(self, position: int) -> Features:
        """What is told later of the same things may put an answer out of date."""
        asked = {term.stem for term in self.lookup.query.terms if term.kind != "verb" and term.weight > 0.2}
        later = sum(
            each.passage.position > position and not asked.isdisjoint(each.bag) for each in self.lookup.candidates
        )
        return {"later_mentions": min(later, 5)}


def _line_of(proposal: Proposal[Answer]) -> int:
    return int(proposal.result.evidence[0].nodes[-1])


def _events_in(ws: Workspace, passages: list[Passage]) -> list[Statement]:
    """What the archive would hold of these sentences: who did what, and whether it happened."""
    from kb.workflows.loaders import load_extractor

    [found] = ws.keep(load_extractor).extract([Document("", tuple(Block(each.text) for each in passages))])
    statements = []
    for event in found.events:
        parties = (("subject", event.subject), ("object", event.object), *event.roles)
        arguments = tuple(Argument(role, m.text, m.head, m.entity, m.key, m.named) for role, m in parties if m)
        verb, passage = f"{event.verb} {event.particle or ''}".strip(), passages[found.sentences[event.sentence].block]
        statements.append(
            Statement("", verb, event.negated, event.modality, None, False, event.nominal, arguments, passage)
        )
    return statements
