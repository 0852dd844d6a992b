"""Lists, counts, totals and superlatives for `kb ask`, from the same rows as a table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from kb.language.questions.gaps import Form, read_form
from kb.language.questions.summaries import SUPERLATIVES, Summary
from kb.language.text.amounts import read_amount
from kb.language.text.tokens import find_words, word_texts
from kb.results import Answer
from kb.workflows.ask.tools import Tools
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.gathering import FOR_LIST, FROM_GRAPH, Gathering
from kb.workflows.gather.items import Listed, cited, in_tense, items_of, listing
from kb.workflows.gather.measuring import measured
from kb.workspace import Workspace
from reasoning.answering.judge import SURE, SURE_OF_GRAPH
from reasoning.answering.wording import say_the_same
from reasoning.gathering.amounts import Amount, commonest_scale
from reasoning.gathering.occurrences import Occurrence, Party
from reasoning.scope import Scope

UNASKED = 0.5  # how likely a further item must be, when the question does not say that it wants several
OF_READ_FIGURES = 0.45  # the chance of a winner whose figure, and its rivals', the reader chose
OF_COUNTS = 0.6  # an archive seldom words every occurrence so that it is found
BEYOND_DOUBT = 0.95
SHORT = 3  # items, of which the judge picks the first
RUNNERS_UP = 2
NAMED = 20  # items that a count's note names
NOTHING = "No report clearly says that this happened."

_TIMES = re.compile(r"\b(?:times?|once|twice|thrice|occasions?)\b")

Single = Callable[[], Answer]  # what the judge answers, from the best few sentences


def list_answer(ws: Workspace, text: str, scope: Scope, wants_several: bool, single: Single) -> Answer:
    """What one document lists is left to the judge."""
    if not (form := read_form(text, ws.keep(Tools).grammar)):
        return single()
    found, note = Gathering(ws, form, scope, FOR_LIST).finish()
    least = 0 if wants_several or form.question.plural else UNASKED
    items = [each for each in items_of(form, in_tense(form, found)) if each.confidence >= least]
    documents = {account.place[0] for item in items for each in item.occurrences for account in each.accounts}
    if items[1:] and len(documents) > 1:
        return listing(items if wants_several and items[SHORT:] else _led_by(single(), items), note)
    answer = single()
    agreed = answer.confidence >= BEYOND_DOUBT or any(_agrees(answer, item) for item in items)
    if not wants_several or agreed or (items[1:] and answer.answers):
        return answer
    if items:
        return listing(items, note)
    sure = answer.confidence >= SURE_OF_GRAPH or not answer.answers
    return answer if sure else Answer(nearest=answer.evidence, note=NOTHING, candidates=answer.candidates)


def _agrees(answer: Answer, item: Listed) -> bool:
    return any(say_the_same(text, item.party.text) for text in answer.answers[:1])


def _led_by(answer: Answer, items: Sequence[Listed]) -> list[Listed]:
    return sorted(items, key=lambda item: not _agrees(answer, item))


def summed_up(ws: Workspace, text: str, summary: Summary, scope: Scope, single: Single) -> Answer:
    """What a report states in so many words comes before what can be worked out."""
    stated = single()
    if not (form := read_form(summary.listing, ws.keep(Tools).grammar)) or _is_stated(text, summary, form, stated):
        return stated
    from_graph = summary.operation in ("times", "total") or bool(form.gaps[1:])
    gathering = Gathering(ws, form, scope, FROM_GRAPH if from_graph else FOR_LIST)
    if summary.operation == "count" and not gathering.proposed:
        return stated
    found, note = gathering.finish()
    found = in_tense(form, found)
    if summary.operation in ("times", "count"):
        worked = _count(form, found, summary.operation == "times")
    elif summary.operation == "total":
        worked = _total(form, found)
    else:
        worked = _extreme(form, found, summary, gathering)
    return stated if worked is None else worked.noting(note) if note else worked


def _is_stated(text: str, summary: Summary, form: Form, answer: Answer) -> bool:
    if summary.operation == "times":
        return any(_TIMES.search(each.text) for each in answer.evidence[:1])
    if not answer.answers:
        return False
    if summary.operation == "count":  # "5,000 shares" is no number of firms
        figure = read_amount(answer.answers[0])
        return not figure or figure.unit[:4] in ("", form.gaps[0].noun[:4]) or answer.confidence >= SURE
    cues = [word for word in word_texts(text)[2:] if word.islower() and not find_words(summary.listing, word)]
    cue = next((word for word in reversed(cues) if word in SUPERLATIVES or summary.operation == "total"), "")
    said = (each.text.replace(f"one of the {cue}", "") for each in answer.evidence)
    return bool(cue) and any(find_words(sentence, cue) for sentence in said)


def _count(form: Form, found: Sequence[Occurrence[Stated]], times: bool) -> Answer | None:
    items = (
        [Listed(Party(each.when.text if each.when else "", ""), [each]) for each in found]
        if times
        else items_of(form, found)
    )
    items = [item for item in items if item.label == min((each.label or "") for each in items) or not item.label]
    if not items or any(item.party.amount for item in items):
        return None
    names = ", ".join(filter(None, (item.party.text for item in items[:NAMED])))
    note = f"Counted from the reports{names and ': '}{names}{', ...' if names and items[NAMED:] else ''}."
    whole = listing(items, note)
    return replace(whole, answers=[str(len(items))], labels=whole.labels[:1], confidence=OF_COUNTS)


def _total(form: Form, found: Sequence[Occurrence[Stated]]) -> Answer | None:
    pairs = [(each, each.parties.get(form.gaps[-1].role)) for each in found]
    figures = [(each, party.amount) for each, party in pairs if party and party.amount]
    addable = [(each, amount) for each, amount in figures if amount.kind != "percent" and not amount.for_each]
    scale = commonest_scale(amount for _, amount in addable)
    like = [(each, amount) for each, amount in addable if amount.scale == scale]
    if len(like) < 2:
        return None
    total = like[0][1]._replace(value=sum(amount.value for _, amount in like))
    note = f"The sum of {len(like)} reported amounts.{_left_out([a for _, a in figures], len(pairs), scale)}"
    evidence = [item for each, _ in like for item in cited([each], 1)]
    return Answer([str(total)], evidence, note=note, confidence=OF_COUNTS)


def _extreme(form: Form, found: Sequence[Occurrence[Stated]], summary: Summary, gathering: Gathering) -> Answer | None:
    if form.gaps[1:]:
        rows = ((each, each.parties.get(form.gaps[0].role), each.parties.get(form.gaps[-1].role)) for each in found)
        figures = [(Listed(party, [each]), figure) for each, party, figure in rows if party and figure]
    else:
        figures = list(measured(items_of(form, found), summary.measure, gathering.readings))
    amounts = [figure.amount for _, figure in figures if figure.amount]
    scale, sign = commonest_scale(amounts), -1 if summary.operation == "most" else 1
    ranked: dict[str, tuple[Listed, Party]] = {}
    like = [
        (item, figure, figure.amount.value)
        for item, figure in figures
        if figure.amount and figure.amount.scale == scale
    ]
    for item, figure, _ in sorted(like, key=lambda each: sign * each[2]):
        ranked.setdefault(item.party.text, (item, figure))
    if len(ranked) < 2:
        return None
    best = list(ranked.values())[: 1 + RUNNERS_UP]
    order = "; ".join(f"{item.party.text}, {figure.text}" for item, figure in best)
    rest = _left_out(amounts, len(found) if form.gaps[1:] else len(amounts), scale)
    note = f"Of {len(ranked)} that were compared: {order}.{rest}"
    answer = listing([item for item, _ in best], note)
    return replace(answer, confidence=OF_COUNTS if form.gaps[1:] else OF_READ_FIGURES)


def _left_out(amounts: Sequence[Amount], rows: int, scale: tuple[str, str] | None) -> str:
    others = [amount.unit or "no unit" for amount in amounts if amount.scale != scale]
    parts = [f"{len(others)} in {', '.join(sorted(set(others))[:5])}"] if others else []
    parts += [f"{rows - len(amounts)} with no amount"] if rows > len(amounts) else []
    return f" Left out: {'; '.join(parts)}." if parts else ""
