"""Results as lines for a person to read."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from kb.results import Answer, Evidence, Report, to_plain
from reasoning.documents import iso_date

if TYPE_CHECKING:
    from kb.views.browser import BrowserLink
    from kb.workflows.gather.events import EventRow
    from kb.workflows.gather.names import NameCard
    from kb.workflows.ingest.report import IngestReport
    from kb.workflows.learn import Learned
    from kb.workflows.predict import CaseForecast, Forecast, Ordering
    from kb.workflows.predict.dated.results import DatedForecast
    from kb.workflows.tell import Told
    from kb.workflows.upkeep.forgetting import Forgetting
    from kb.workflows.upkeep.status import Status

WIDEST_PADDING = 60


class Marked(str):
    """A line with stretches that a terminal shows in bold."""

    marks: Sequence[tuple[int, int]] = ()


def answer(result: Answer) -> Iterator[str]:
    parts = [f"{text} ({label})" if label else text for text, label in zip_longest(result.answers, result.labels)]
    if result.origin == "story" or not parts:
        yield ", ".join(parts) or "unknown"
    else:
        yield parts[0]
        if parts[1:]:
            yield f"Also: {'; '.join(parts[1:])}"
    prefix = "story " if result.origin == "story" else f"{result.origin}: "
    yield from _evidence(result.evidence, prefix)
    if result.answers:
        yield f"Confidence: {_chance(result.confidence)}"
    if result.nearest:
        yield "Nearest facts, which are not an answer:"
        yield from _evidence(result.nearest, prefix)
    if result.candidates:
        yield "Candidates:"
    for each in result.candidates:
        yield f"{_chance(each.confidence):>4}  {each.answer}  [{', '.join(each.proposers)}]"
        yield from (f"      for: {reason}" for reason in each.reasons_for)
        yield from (f"      against: {reason}" for reason in each.reasons_against)
        yield from _evidence(each.evidence, prefix, "      ")


def _chance(confidence: float) -> str:
    """Never 100%, which no answer is."""
    return f"{min(confidence, 0.99):.0%}"


def forecast(result: Forecast | CaseForecast | DatedForecast) -> Iterator[str]:
    for prediction in result.predictions:
        yield f"{prediction.probability:6.1%}  {prediction.text}"
        yield from (
            f"          {item.label or 'for'}: {item.text}  [{_origin(item)}]" for item in prediction.evidence[:2]
        )
    if not result.predictions:
        yield "unknown"


def ordering(result: Ordering, a: str, b: str) -> Iterator[str]:
    first, second, chance = (a, b, result.a_first) if result.a_first >= 0.5 else (b, a, 1 - result.a_first)
    yield "unknown (50%)" if round(chance, 2) == 0.5 else f'"{first}" comes before "{second}" ({chance:.0%})'
    for item in result.evidence:  # its label is about `a` coming first
        side = "for" if (item.label != "against") == (result.a_first >= 0.5) else "against"
        yield f"  {side}: {item.text}  [{_origin(item)}]"


def _evidence(items: Iterable[Evidence], prefix: str = "", indent: str = "  ") -> Iterator[str]:
    """Sentences, with their document named once below each run of them."""
    listed = list(items)
    for item, following in zip_longest(listed, listed[1:]):
        line = Marked(
            f'{indent}"{item.text}"'.replace("\n", f"\n{indent}") + (f" ({item.label})" if item.label else "")
        )
        line.marks = [] if "\n" in item.text else [(a + len(indent) + 1, b + len(indent) + 1) for a, b in item.marks]
        yield line
        if following is None or _origin(following) != _origin(item):
            yield f"{indent}  [{prefix}{_origin(item)}]"


def _origin(item: Evidence) -> str:
    source = item.source if item.source != item.document else None
    columns = (f"{name}: {value}" for name, value in item.fields.items())
    date = item.date and iso_date(item.date, item.precision or "day")
    document = None if item.document == f"{date} {item.text}" else item.document  # a row of events with no id
    return ", ".join(str(part) for part in (source, document, date, *columns) if part)


def told(result: Told) -> Iterator[str]:
    for sentence in result.sentences:
        yield sentence.text
        yield from (f"  {line}" for line in sentence.understood)


def learned(result: Learned) -> Iterator[str]:
    yield from result.conclusions
    yield from result.summary()


def ingested(report: IngestReport, unit: str) -> Iterator[str]:
    rare = (name for name in ("replaced", "updated", "dropped") if getattr(report, name))
    shown = ["added", "unchanged", "changed", *rare, "skipped"]
    yield ", ".join(f"{getattr(report, name):,} {name}" for name in shown) + f"; {_count(report.events, unit)} written."


def conflicts(report: IngestReport) -> str:
    return (
        f"{report.changed:,} changed and left as stored, the first at {report.conflicts[0]}. "
        "Pass --replace to overwrite, or --source NAME to keep both."
    )


def counts(result: Any) -> list[str]:
    return [", ".join(f"{count:,} {name}" for name, count in to_plain(result).items()) + "."]


def browser(link: BrowserLink) -> list[str]:
    return [link.url, link.sign_in, f"For colours, drag {link.style_sheet} onto it. More queries: {link.examples}"]


def forgetting(plan: Forgetting) -> Iterator[str]:
    names = [f"the {kind} {name!r}" for kind, name in (("story", plan.story), ("reader", plan.reader)) if name]
    if plan.sources:
        names.append(f"the source {plan.sources[0]!r}" if len(plan.sources) == 1 else f"{len(plan.sources)} sources")
    counts = [
        _count(getattr(plan, f"{noun}s"), noun)
        for noun in ("document", "event", "sequence")
        if getattr(plan, f"{noun}s")
    ]
    yield f"{'Forgot' if plan.done else 'This will forget'} {', '.join(names + counts)}."
    if plan.user_relationships and not plan.done:
        yield f"{_count(plan.user_relationships, 'relationship')} of your own will go too. Your own nodes stay."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def status(found: Status) -> Iterator[str]:
    rows = [
        ("server", found.address or "stopped"),
        ("browser", found.browser),
        ("home", found.home),
        ("password", found.password_file and f"in {found.password_file}"),
        ("disk", None if found.disk_bytes is None else f"{found.disk_bytes / 1e6:,.1f} MB"),
        ("format", found.format),
        ("lexicons", ", ".join(found.names.get("lexicons", ()))),
    ]
    for name, count in found.counts.items():
        names = found.names.get(name, [])
        listed = f": {', '.join(names)}{', ...' if count > len(names) else ''}" if names else ""
        rows.append((name.replace("_", "-"), f"{count:,}{listed}"))
    rows += (("missing", what) for what in found.missing)
    yield from (f"{name:<15}{value}" for name, value in rows if value)


def report(result: Report) -> Iterator[str]:
    for part in result.tables:
        yield from (part.title, *table(part.columns, part.rows), "")
    yield from result.notes


def events(rows: Iterable[EventRow]) -> Iterator[str]:
    columns = ("date", "subject", "verb", "object", "modality", "source", "document", "sentence")
    plain = (to_plain(row) | {"verb": f"not {row.verb}" if row.negated else row.verb} for row in rows)
    return table(columns, [[row[name] for name in columns] for row in plain])


def name_card(card: NameCard) -> Iterator[str]:
    yield f"{card.name}: {card.kind or 'kind unknown'}, {_count(card.mentions, 'mention')}"
    if len(card.spellings) > 1:
        rows = ([spelling.name, spelling.mentions, spelling.why] for spelling in card.spellings)
        yield from table(("spelling", "mentions", "why"), rows)
    if card.different:
        yield f"Declared different: {'; '.join(card.different)}"
    if card.readings:
        yield f"Not joined, though it may be short for: {'; '.join(card.readings)}"


def records(rows: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    return table(list(rows[0]), [list(row.values()) for row in rows]) if rows else iter(["(no rows)"])


def table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """One line a row, with nothing cut, so that `grep` works on it."""
    cells = [list(columns), *([cell(value) for value in row] for row in rows)]
    widths = [min(max(map(len, column)), WIDEST_PADDING) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def cell(value: Any) -> str:
    plain = to_plain(value)
    if isinstance(plain, str):
        return " ".join(plain.split())
    return "" if plain is None else json.dumps(plain, ensure_ascii=False)
