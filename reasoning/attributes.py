"""DANI's long-term graph M: attributes, weighted by how often they are observed together."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from reasoning.similarity import Measure, jaccard


class Attribute(NamedTuple):
    kind: str
    name: str


NULL = Attribute("null", "unknown")  # stands for whatever has not been observed yet


class Association(NamedTuple):
    first: Attribute
    second: Attribute
    together: int
    weight: float


class AttributeGraph:
    """M. It holds the null class from the start.

    >>> hungry, kitchen = Attribute("motive", "hungry"), Attribute("place", "kitchen")
    >>> memory = AttributeGraph()
    >>> memory.observe(hungry, kitchen)
    >>> memory.observe(kitchen)
    >>> memory.weight(hungry, kitchen)
    0.5
    """

    def __init__(self, measure: Measure = jaccard) -> None:
        import networkx as nx

        self._measure = measure
        self._graph = nx.Graph()
        self._graph.add_node(NULL, count=0)

    def observe(self, *attributes: Attribute, times: int = 1) -> None:
        """Count one observation of these attributes. Each weight that involves them changes at once."""
        distinct = list(dict.fromkeys(attributes)) if times else []
        for attribute in distinct:
            self._graph.add_node(attribute, count=self.count(attribute) + times)
        for first, second in combinations(distinct, 2):
            self._graph.add_edge(first, second, together=self.together(first, second) + times)

    def attributes(self, kind: str | None = None) -> list[Attribute]:
        return [attribute for attribute in self._graph if kind in (None, attribute.kind)]

    def count(self, attribute: Attribute) -> int:
        return self._graph.nodes[attribute]["count"] if attribute in self._graph else 0

    def together(self, first: Attribute, second: Attribute) -> int:
        return self._graph.get_edge_data(first, second, {"together": 0})["together"]

    def weight(self, first: Attribute, second: Attribute) -> float:
        return self._measure(self.together(first, second), self.count(first), self.count(second))

    def associations(self) -> Iterator[Association]:
        for first, second, together in self._graph.edges(data="together"):
            yield Association(first, second, together, self.weight(first, second))

    def strongest(self, attribute: Attribute, kind: str) -> Attribute:
        """The attribute of `kind` that is most like `attribute`; the null class when none is, or two are."""
        known = self._graph.adj.get(attribute, ())
        weights = {other: self.weight(attribute, other) for other in known if other.kind == kind}
        best = [other for other, weight in weights.items() if weight == max(weights.values())]
        return best[0] if len(best) == 1 else NULL
