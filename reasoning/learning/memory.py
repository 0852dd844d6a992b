"""What a reader keeps in M: the kinds of attribute, and the evidence that is written between them."""

from collections import Counter
from collections.abc import Collection, Mapping

from reasoning.attributes import NULL, Attribute, AttributeGraph
from reasoning.learning.corpus import Corpus, Utterance
from reasoning.learning.forms import Filling
from reasoning.learning.ledger import Tally
from reasoning.learning.meanings import UNSETTLED
from reasoning.learning.reader import (
    ANSWER,
    NAME,
    NO_CHANGE,
    OPERATION,
    QUERY,
    QUESTION,
    RESULT,
    STATEMENT,
    THING,
    result_name,
)

_CLOSED_WORLD = 0.8  # the share of unsettled questions that must have one answer for it to be given
_ENOUGH = 3  # and their number


def remember(
    corpus: Corpus, ledger: Tally, forms: Mapping[Utterance, Filling], doubted: Collection[str]
) -> AttributeGraph:
    """M for a hypothesis. Each question is one observation of its own template and of each one told before it.

    A template is observed together with its meaning when the answer is right, and alone when it is wrong. A question
    whose template is `doubted` is observed with the null class.
    """
    memory = AttributeGraph()
    right = iter(ledger.results())
    seen: Counter[tuple[Attribute, Attribute, bool]] = Counter()
    names: Counter[str] = Counter()
    for episode in ledger.episodes:
        told: dict[tuple[Attribute, Attribute], None] = {}
        for sentence, answer in episode.steps:
            template, meaning, its_names = forms[sentence]
            names.update(its_names)
            if not answer:
                told[
                    Attribute(STATEMENT, template), Attribute(OPERATION, meaning.notation() if meaning else NO_CHANGE)
                ] = None
                continue
            _, explained = next(right)
            seen.update((*pair, explained) for pair in told)
            if meaning and template not in doubted:
                seen[Attribute(QUESTION, template), Attribute(QUERY, meaning.notation()), explained] += 1
            else:
                memory.observe(Attribute(QUESTION, template), NULL)
    for (form, choice, explained), times in seen.items():
        for observed in [(form, choice)] if explained else [(form,), (choice,)]:
            memory.observe(*observed, times=times)
    for name, times in names.items():
        thing = ledger.hypothesis.aliases.get(name)
        memory.observe(Attribute(NAME, name), *([Attribute(THING, thing)] if thing else []), times=times)
    scopes = {form.meaning.scope for form in forms.values() if form.meaning and form.template not in doubted}
    _remember_spelling(memory, corpus, ledger, scopes)
    return memory


def _remember_spelling(memory: AttributeGraph, corpus: Corpus, ledger: Tally, scopes: Collection[str]) -> None:
    for (scope, value), votes in ledger.spelling.votes.items():
        if isinstance(scope, str) and scope in scopes:
            result = Attribute(RESULT, result_name(scope, value))
            chosen = ledger.spelling.table.get((scope, value), value)
            if value == UNSETTLED and votes[chosen] < max(_ENOUGH, _CLOSED_WORLD * votes.total()):
                memory.observe(result, NULL, times=votes.total())
            elif votes[chosen]:
                memory.observe(result, Attribute(ANSWER, corpus.spellings[chosen]), times=votes[chosen])
                memory.observe(result, times=votes.total() - votes[chosen])
