"""Every name of a page under the usual spelling of its entity."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from kb.workflows.browse.hubs import entities_by_hubs
from kb.workflows.browse.rows import OccurrenceRow, Participant
from kb.workspace import Workspace


@dataclass(frozen=True)
class CountedTerm:
    name: str
    times: int
    kind: str | None = None  # "person", "organisation" or "place"


class UsualNames:
    """Those of some names, and of the parties of some rows, looked up at once."""

    def __init__(self, ws: Workspace, names: Iterable[str] = (), rows: Iterable[OccurrenceRow] = ()) -> None:
        parties = (party.name for row in rows for party in row.parties if party.named)
        self._entities = entities_by_hubs(ws, (*names, *parties))

    def name(self, spelling: str) -> str:
        return self._entities[spelling].name

    def row(self, row: OccurrenceRow) -> OccurrenceRow:
        parties: dict[str, Participant] = {}
        for each in row.parties:
            usual = replace(each, name=self.name(each.name)) if each.named else each
            parties.setdefault(usual.name, usual)
        return replace(row, parties=list(parties.values()))

    def by_mentions(self) -> list[CountedTerm]:
        """Each entity once, with its mentions in the whole archive. The most mentioned come first."""
        distinct = {each.key: CountedTerm(each.name, each.mentions, each.kind) for each in self._entities.values()}
        return sorted(distinct.values(), key=lambda term: -term.times)

    def totals(self, counted: Iterable[tuple[str, int]]) -> list[CountedTerm]:
        """Summed over each entity's spellings, the greatest first."""
        totals = Counter[tuple[str, str | None]]()
        for spelling, times in counted:
            totals[self.name(spelling), self._entities[spelling].kind] += times
        return [CountedTerm(name, times, kind) for (name, kind), times in totals.most_common()]
