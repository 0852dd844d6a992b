"""Which of a document's events enter the memory as one before another."""

from collections.abc import Sequence

from reasoning.documents import iso_date
from reasoning.events import Event, Precedence

# Reporting and light verbs: they follow everything, so they are neither remembered nor predicted.
UNEVENTFUL = frozenset({"say", "tell", "add", "report", "note", "be", "have", "do", "include"})


def actor_links(events: Sequence[Event]) -> list[Precedence]:
    """Link each event to its subject's next one. Text order stands in for time, unless both events give a date."""
    links = []
    latest: dict[str, int] = {}
    for index, event in enumerate(events):
        if event.subject is None or event.nominal or event.verb in UNEVENTFUL:
            continue
        if (previous := latest.get(event.subject.key)) is not None:
            first, second = events[previous].date, event.date
            if first and second and iso_date(second, event.precision) < iso_date(first, event.precision):
                links.append(Precedence(index, previous, "date"))
            else:
                links.append(Precedence(previous, index, "actor"))
        latest[event.subject.key] = index
    return links
