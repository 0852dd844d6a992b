"""The rows of a question with one gap, as the items of a list."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb.language.questions.gaps import Form
from kb.results import Answer, Evidence
from kb.workflows.ask.findings import MOST_EVIDENCE, is_answer
from kb.workflows.gather.accounts import Stated, evidence_for
from reasoning.answering.judge import SURE
from reasoning.gathering.occurrences import Occurrence, Party
from reasoning.gathering.spellings import Spelling


class Listed(NamedTuple):
    party: Party
    occurrences: list[Occurrence[Stated]]

    @property
    def label(self) -> str | None:
        statuses = [each.status for each in self.occurrences]
        return None if "done" in statuses else statuses[-1]

    @property
    def confidence(self) -> float:
        return max(account.confidence for each in self.occurrences for account in each.accounts)


def in_tense(form: Form, occurrences: Iterable[Occurrence[Stated]]) -> list[Occurrence[Stated]]:
    """A plan answers "Who is buying?", and one that was called off only "Who tried to buy?"."""
    question = form.question

    def answers(status: str) -> bool:
        if question.negated:
            return status == "denied"
        return (
            bool(question.helpers)
            if status == "called off"
            else is_answer(question, None if status == "done" else status)
        )

    return [each for each in occurrences if answers(each.status)]


def items_of(form: Form, occurrences: Iterable[Occurrence[Stated]]) -> list[Listed]:
    """Facts before plans; the sure ones newest first, or oldest if it asks for the first, and then the less sure."""
    found: dict[str, Listed] = {}
    for occurrence in occurrences:
        if party := occurrence.parties.get(form.gaps[0].role):
            key = party.key if party.named and not party.part else party.text.casefold()
            found.setdefault(key, Listed(party, [])).occurrences.append(occurrence)

    for key in [key for key, item in found.items() if item.party.named]:  # here, "Imperial" can only be Imperial Oil
        longer = [other for other in found if other.startswith(f"{key} ") or other.endswith(f" {key}")]
        if (
            len(longer) == 1
            and found[key].party.kind != "place"
            and not Spelling(key, found[key].party.text).has_legal_form
        ):
            found[longer[0]].occurrences.extend(found.pop(key).occurrences)

    def rank(item: Listed) -> tuple[bool, float, int, int]:
        happened = (each.when.first.toordinal() if each.when else 0 for each in item.occurrences)
        reported = (each.deciding.order[0].toordinal() for each in item.occurrences)
        recency = min(happened) if form.question.wants_earliest else -max(reported)
        return bool(item.label), -min(item.confidence, SURE), recency, -sum(each.documents for each in item.occurrences)

    return sorted(found.values(), key=rank)


def cited(occurrences: Sequence[Occurrence[Stated]], most: int = MOST_EVIDENCE) -> list[Evidence]:
    surest = sorted(occurrences, key=lambda each: -max(account.confidence for account in each.accounts))
    return [item for each in surest for item in evidence_for(each)][:most]


def listing(items: Sequence[Listed], note: str | None) -> Answer:
    labels = [None if item.label == "denied" else item.label for item in items]
    evidence = [
        each for item in items for each in cited(item.occurrences, 1 if items[MOST_EVIDENCE:] else MOST_EVIDENCE)
    ]
    texts, chance = [item.party.text for item in items], round(items[0].confidence, 3)
    return Answer(texts, evidence, labels=labels if any(labels) else [], note=note, confidence=chance)
