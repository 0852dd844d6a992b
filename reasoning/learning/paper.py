"""DANI-WS as the paper has it: each statement is an edge of B, and M associates a path's edges with the answer's parts.

The paper finds a sentence's entities by the words "the", "of", "from" and "to". Here they are the word classes that
questions ask about, so the method needs no English either.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import networkx as nx

from reasoning.attributes import NULL, Attribute, AttributeGraph
from reasoning.learning.classes import find_classes, segment
from reasoning.learning.examples import Story, questions
from reasoning.learning.words import words
from reasoning.similarity import Measure, jaccard
from reasoning.world.model import World

# An edge is walked towards the entity that its statement names first, or away from it.
TOWARDS, AWAY = "towards", "away"
ANSWER = "answer"
_REVERSE = {TOWARDS: AWAY, AWAY: TOWARDS}


class PathLearner:
    def __init__(self, stories: Sequence[Story], measure: Measure = jaccard) -> None:
        told = dict.fromkeys(words(line.text) for story in stories for line in story if not line.answer)
        asked = dict.fromkeys(words(line.text) for story in stories for line in story if line.answer)
        lexicon = find_classes(told, asked, ())
        kinds = {kind for question in asked for _, kind in segment(question, lexicon)}
        self._entities = {name: kind for name, kind in lexicon.items() if kind in kinds}
        self.memory = AttributeGraph(measure)
        for example in questions(stories):
            self._observe(example.statements, example.text, example.answer)

    def answer(self, statements: Sequence[str], question: str) -> list[str]:
        """One word for each edge on the path between the question's entities; empty for "unknown"."""
        parts = [self._refine(step) for step in self._path(self._short_term(statements), question)]
        return [] if NULL in parts else [part.name for part in parts]

    def _observe(self, statements: Sequence[str], question: str, answer: Sequence[str]) -> None:
        """M is revised once an answer is seen. An attribute that is off its path goes with the null class."""
        world = self._short_term(statements)
        path = self._path(world, question)
        if len(path) == len(answer):
            for step, part in zip(path, answer, strict=True):
                self.memory.observe(step, Attribute(ANSWER, part))
        for relation in dict.fromkeys(fact.relation for fact in world.facts):
            for step in (Attribute(way, relation) for way in _REVERSE):
                if step not in path:
                    self.memory.observe(step, NULL)

    def _refine(self, step: Attribute) -> Attribute:
        """The candidate that is most like `step`. Failing one, candidates are rejected until one or none is left.

        A candidate is rejected when it already stands for another attribute that is walked the same way.
        """
        if (known := self._known(step)) != NULL:
            return known
        for way in (step.kind, _REVERSE[step.kind]):
            rivals = [other for other in self.memory.attributes(way) if other.name != step.name]
            left = set(self.memory.attributes(ANSWER)) - set(map(self._known, rivals))
            if len(left) == 1 and self.memory.count(step):
                return left.pop() if way == step.kind else self._opposite(left.pop())
        return NULL

    def _known(self, step: Attribute) -> Attribute:
        """By association, or as the opposite of what the same edge is called when walked the other way."""
        direct = self.memory.strongest(step, ANSWER)
        if direct != NULL:
            return direct
        return self._opposite(self.memory.strongest(step._replace(kind=_REVERSE[step.kind]), ANSWER))

    def _opposite(self, part: Attribute) -> Attribute:
        for step in self.memory.attributes(TOWARDS):
            pair = [self.memory.strongest(step._replace(kind=way), ANSWER) for way in _REVERSE]
            if NULL not in pair and part in pair:
                return pair[pair[0] == part]
        return NULL

    def _short_term(self, statements: Sequence[str]) -> World:
        world = World()
        for statement in statements:
            world.begin()
            entities, attribute = self._parts(statement)
            if len(entities) == 2:
                world.state(entities[0], attribute, entities[1])
        return world

    def _parts(self, sentence: str) -> tuple[list[str], str]:
        """A sentence's entities, and the rest of its words."""
        units = segment(words(sentence), self._entities)
        entities = [text for text, kind in units if kind is not None]
        return entities, " ".join(text if kind is None else "_" for text, kind in units)

    def _path(self, world: World, question: str) -> list[Attribute]:
        ends, _ = self._parts(question)
        graph = world.graph({fact.relation for fact in world.facts})
        try:
            stops = nx.shortest_path(nx.Graph(graph), *ends) if len(ends) == 2 else []
        except (nx.NodeNotFound, nx.NetworkXNoPath):
            return []
        return list(_steps(graph, stops))


def _steps(graph: nx.DiGraph, stops: Sequence[str]) -> Iterator[Attribute]:
    for here, there in pairwise(stops):
        way, edge = (TOWARDS, (there, here)) if graph.has_edge(there, here) else (AWAY, (here, there))
        yield Attribute(way, graph.edges[edge]["fact"].relation)
