"""Lists, counts, totals and superlatives for `kb ask`, from the same rows as a table."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from kb.language.questions.gaps import Form, read_form
from kb.language.questions.summaries import SUPERLATIVES, Summary
from kb.language.text.amounts import read_amount
from kb.language.text.tokens import find_words, word_texts
from kb.results import Answer
from kb.workflows.ask.kinds import is_time
from kb.workflows.ask.tools import Tools
from kb.workflows.garbage import seldom_collected
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.gathering import FOR_LIST, FROM_GRAPH, Gathering
from kb.workflows.gather.identities import steady_names
from kb.workflows.gather.items import Listed, cited, in_tense, items_of, listing
from kb.workflows.gather.measuring import extremes, figures_in, figures_of
from kb.workflows.gather.searching import Lead
from kb.workspace import Workspace
from reasoning.answering.judge import SURE, SURE_OF_GRAPH
from reasoning.answering.wording import say_the_same
from reasoning.gathering.amounts import Amount, commonest_scale, extreme_first
from reasoning.gathering.occurrences import Occurrence, Party, merge
from reasoning.scope import Scope

UNASKED = 0.5  # how likely a further item must be, when the question does not say that it wants several
OF_READ_FIGURES = 0.45  # the chance of a winner whose figure, and its rivals', the reader chose
OF_COUNTS = 0.6  # an archive seldom words every occurrence so that it is found
BEYOND_DOUBT = 0.95
SHORT = 3  # items, of which the judge picks the first
RUNNERS_UP = 2
NAMED = 20  # items that a count's note names
NOTHING = "No report clearly says that this happened."

_LISTING = re.compile(r", | and ")
_TIMES = re.compile(r"\b(?:times?|once|twice|thrice|occasions?)\b")

Single = Callable[[], Answer]  # what the judge answers, from the best few sentences


@seldom_collected()
@steady_names()
def list_answer(ws: Workspace, text: str, scope: Scope, wants_several: bool, single: Single) -> Answer:
    """What one document lists is left to the judge, unless that names only one of several that were asked for."""
    if not (form := read_form(text, ws.keep(Tools).grammar)):
        return single()
    found, note = Gathering(ws, form, scope, FOR_LIST).finish()
    plural = wants_several or form.question.plural
    items = [each for each in items_of(form, in_tense(form, found)) if plural or each.confidence >= UNASKED]
    documents = {account.place[0] for item in items for each in item.occurrences for account in each.accounts}
    if items[1:] and len(documents) > 1:
        return listing(items if wants_several and items[SHORT:] else _led_by(single(), items), note)
    answer = single()
    agreed = any(_agrees(answer, item) for item in items)
    if agreed and plural and items[1:] and not (answer.answers[1:] or _LISTING.search(answer.answers[0])):
        return listing(_led_by(answer, items), note)
    if not wants_several or agreed or answer.confidence >= BEYOND_DOUBT or (items[1:] and answer.answers):
        return answer
    if items:
        return listing(items, note)
    sure = answer.confidence >= SURE_OF_GRAPH or not answer.answers
    return answer if sure else Answer(nearest=answer.evidence, note=NOTHING, candidates=answer.candidates)


def _agrees(answer: Answer, item: Listed) -> bool:
    return any(say_the_same(text, item.party.text) for text in answer.answers[:1])


def _led_by(answer: Answer, items: Sequence[Listed]) -> list[Listed]:
    return sorted(items, key=lambda item: not _agrees(answer, item))


@seldom_collected()
@steady_names()
def summed_up(ws: Workspace, text: str, summary: Summary, scope: Scope, single: Single) -> Answer:
    """What a report states in so many words comes before what can be worked out."""
    stated = single()
    if not (form := read_form(summary.listing, ws.keep(Tools).grammar)) or _is_stated(text, summary, form, stated):
        return stated
    from_graph = summary.operation in ("times", "total") or bool(form.gaps[1:])
    gathering = Gathering(ws, form, scope, FROM_GRAPH if from_graph else FOR_LIST)
    if summary.operation == "count" and not gathering.proposed:
        return stated
    if summary.operation in ("most", "least") and not from_graph:
        worked = _read_extreme(form, summary, gathering)
    elif not (found := in_tense(form, gathering.finish().occurrences)):
        worked = None
    elif summary.operation in ("times", "count"):
        worked = _count(form, found, summary.operation == "times")
    else:
        worked = _total(form, found) if summary.operation == "total" else _stated_extreme(form, summary, found)
    return stated if worked is None else worked.noting(note) if (note := gathering.note) else worked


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
    surest = min((each.label or "" for each in items), default="")
    items = [item for item in items if (item.label or "") == surest]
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


def _stated_extreme(form: Form, summary: Summary, found: Sequence[Occurrence[Stated]]) -> Answer | None:
    """The graph has the figures, as the last column."""
    rows = ((each, each.parties.get(form.gaps[0].role), each.parties.get(form.gaps[-1].role)) for each in found)
    figures = [(Listed(party, [each]), x.text, x.amount) for each, party, x in rows if party and x and x.amount]
    amounts = [amount for _, _, amount in figures]
    ranked: dict[str, tuple[Listed, str]] = {}
    for item, text, _ in extreme_first(figures, lambda figure: figure[2], summary.operation == "most"):
        ranked.setdefault(item.party.text, (item, text))
    rest = _left_out(amounts, len(found), commonest_scale(amounts))
    return _ranking(list(ranked.values()), f"Of {len(ranked)} that were compared", rest, OF_COUNTS)


def _read_extreme(form: Form, summary: Summary, gathering: Gathering) -> Answer | None:
    leads = gathering.unchecked_leads(lambda text: any(figures_in(text, summary.measure)))
    figures = figures_of([each for each in leads if _may_count(form, each)], summary.measure)
    best = extremes(form, summary, figures, gathering.readings, 1 + RUNNERS_UP)
    ranked = [(Listed(each.lead.party, merge([each.lead.account])), each.text) for each in best]
    rest = _left_out([each.amount for each in figures], 0, best[0].amount.scale) if best else ""
    return _ranking(ranked, "Of the figures that were read", rest, OF_READ_FIGURES)


def _may_count(form: Form, lead: Lead) -> bool:
    """A bid that was refused was made all the same."""
    named = lead.party.named and not is_time(lead.party.text)
    return lead.account.status not in ("denied", "possible") and (named or form.gaps[0].kind not in ("who", "where"))


def _ranking(ranked: Sequence[tuple[Listed, str]], opening: str, rest: str, confidence: float) -> Answer | None:
    """The winner and the runners-up, each with its figure. One figure alone wins nothing."""
    if not (best := ranked[: 1 + RUNNERS_UP])[1:]:
        return None
    order = "; ".join(f"{item.party.text}, {figure}" for item, figure in best)
    return replace(listing([item for item, _ in best], f"{opening}: {order}.{rest}"), confidence=confidence)


def _left_out(amounts: Sequence[Amount], rows: int, scale: tuple[str, str] | None) -> str:
    others = [amount.unit or "no unit" for amount in amounts if amount.scale != scale]
    parts = [f"{len(others)} in {', '.join(sorted(set(others))[:5])}"] if others else []
    parts += [f"{rows - len(amounts)} with no amount"] if rows > len(amounts) else []
    return f" Left out: {'; '.join(parts)}." if parts else ""
