"""What follows an event: the guesses of each memory, mixed by how near it is to the question."""

from collections import defaultdict
from collections.abc import Sequence

from graph.memory import Claim, Inference
from kb.sources.layout import clean
from kb.workflows.loaders import load_wordnet
from kb.workflows.predict.claims import claims_about, describes
from kb.workflows.predict.guesses import NO_OUTLOOK, SHOWN, Guess, Outlook, Premise, weight_at
from kb.workflows.predict.next_steps import step_outlooks
from kb.workflows.predict.phrases import gist, normal
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.results import Forecast, Prediction
from kb.workflows.predict.text.heads import is_bare
from reasoning import limits
from reasoning.errors import InputError

CONTEXT_CHARACTERS = 4_000  # only the end of a context is read
LEXICON = weight_at(0.65)  # the lexicon knows verbs alone, so any memory with a closer event outweighs it
LEXICON_DOUBT = 10.0  # relations that would be needed for the lexicon to account for half of what follows
OTHER_SENSE = 0.1  # its say on "take over" or "file suit", of which it knows only the verb
NEGLIGIBLE = 0.01
SPARE = 3  # guesses that a memory offers beyond those asked for, since another may second them
UNREADABLE = "The event holds no word."
NEGATED = "No basis: that did not happen, and memory holds only what did."
UNLIKE = "No basis: memory holds too few events like this one, so these rest on its subject and topic."
ONLY_LEXICON = "No basis in any remembered event or step: these rest on the verb alone, and are not calibrated."


def forecast(
    recall: Recall, events: Sequence[tuple[str, str | None]], top: int, backward: bool = False
) -> list[Forecast]:
    """With `backward`, what comes before each event."""
    if top < 1:
        raise InputError(f"Cannot list {top} predictions. Ask for 1 or more.")
    given = [read_premise(recall, *event) for event in events]
    queries = list(dict.fromkeys(query for query in given if any(map(str.isalnum, query.text))))
    results = dict(zip(queries, _forecast(recall, queries, top, backward), strict=True)) if queries else {}
    return [results.get(query, Forecast(note=UNREADABLE)) for query in given]


def read_premise(recall: Recall, event: str, context: str | None) -> Premise:
    text = clean(limits.check_length(event, limits.QUESTION_CHARACTERS, "The event"))
    return Premise(text, clean((context or "")[-CONTEXT_CHARACTERS:]), recall.reader.read(text))


def _forecast(recall: Recall, queries: Sequence[Premise], top: int, backward: bool) -> list[Forecast]:
    claims = claims_about(recall, [query.text for query in queries])
    if backward:
        claims = [claim._replace(left=claim.right, right=claim.left) for claim in claims]
    recall.look_up(query.phrase.verb for query in queries)
    room = top + SPARE + len(claims)
    memories = [ask(recall, queries, room, backward) for ask in (_lexicon_outlooks, step_outlooks, _prose_outlooks)]
    mixed: list[list[Guess]] = []
    notes: list[str | None] = []
    for query, lexicon, *learned in zip(queries, *memories, strict=True):
        own = [claim for claim in claims if describes(recall, claim.left, query.text)]
        founded = any(outlook.guesses and outlook.founded for outlook in learned)
        lexicon = _seconding(
            lexicon, learned, 1 if is_bare(query.phrase, recall.ws.keep(load_wordnet)) else OTHER_SENSE
        )
        mixed.append(obey(recall, own, _mix([*learned, lexicon]))[:top])
        notes.append(None if founded or (own and mixed[-1]) else _no_basis(recall, query, mixed[-1]))
    cases = recall.evidence(nodes for guesses in mixed for guess in guesses for nodes in guess.support)
    return [
        Forecast(
            [Prediction(g.verb, g.text, g.probability, g.evidence(cases)) for g in found],
            note,
        )
        for found, note in zip(mixed, notes, strict=True)
    ]


def _seconding(lexicon: Outlook, learned: Sequence[Outlook], share: float) -> Outlook:
    """The lexicon has only bare verbs and no cases, so beside a memory that has guesses it only adds to those."""
    known = {guess.key: guess for outlook in learned for guess in outlook.guesses}
    seconded = [
        guess._replace(text=own.text, probability=share * guess.probability, support=own.support + guess.support)
        for guess in lexicon.guesses
        if (own := known.get(guess.key))
    ]
    return lexicon._replace(guesses=seconded) if known else lexicon


def _no_basis(recall: Recall, query: Premise, guesses: Sequence[Guess]) -> str:
    if query.phrase.negated:
        return NEGATED
    return recall.no_basis if not guesses else ONLY_LEXICON if guesses[0].text == guesses[0].verb else UNLIKE


def _mix(outlooks: Sequence[Outlook]) -> list[Guess]:
    best = max((outlook.weight for outlook in outlooks if outlook.guesses), default=0)
    heard = [outlook for outlook in outlooks if outlook.guesses and outlook.weight >= NEGLIGIBLE * best]
    total = sum(outlook.weight for outlook in heard)
    shares = [g._replace(probability=g.probability * weight / total) for weight, guesses, _ in heard for g in guesses]
    merged: dict[str, Guess] = {}
    for guess in _ranked(shares):
        if known := merged.get(guess.key):
            support = list(dict.fromkeys(known.support + guess.support))[:SHOWN]
            guess = known._replace(probability=known.probability + guess.probability, support=support)
        merged[guess.key] = guess
    return _ranked(list(merged.values()))


def _ranked(guesses: Sequence[Guess]) -> list[Guess]:
    return sorted(guesses, key=lambda guess: (-guess.probability, guess.key))


def obey(recall: Recall, claims: Sequence[Claim], guesses: list[Guess]) -> list[Guess]:
    """What the user says follows gets most of the probability, and what they say does not is dropped."""
    stated = [claim for claim in claims if not claim.negative]
    own = []
    for _, end, _, nodes in stated:
        verb = end.verb or recall.reader.read(end.name, instruction=True).verb or end.name
        text = gist(end.verb, end.object) if end.verb else end.name
        own.append(Guess(end.verb or normal(end.name), verb, text, 1 / (len(stated) + 0.25), [nodes]))
    denied = [claim.right for claim in claims if claim.negative]
    return [
        guess
        for guess in _mix([Outlook(2, own), Outlook(1, guesses)])
        if not any(end.verb == guess.verb or describes(recall, end, guess.text) for end in denied)
    ]


def _prose_outlooks(recall: Recall, queries: Sequence[Premise], most: int, backward: bool) -> list[Outlook]:
    if not (recall.edges["events"] and len(recall.archive.chains.links)):
        return [NO_OUTLOOK] * len(queries)
    from kb.workflows.predict.text.outlooks import text_outlooks  # slow to import, and a log needs none of it

    return text_outlooks(recall, queries, most, backward)


def _lexicon_outlooks(recall: Recall, queries: Sequence[Premise], most: int, backward: bool) -> list[Outlook]:
    """What the verb happens before: as stored, or by rules (I) and (II)."""
    derived: dict[str, list[Inference]] = defaultdict(list)
    for inference in recall.memory.inferences(sorted({q.phrase.verb for q in queries if q.phrase.verb}), backward):
        if inference.other not in recall.no_news(inference.verb):
            derived[inference.verb].append(inference)
    # A relation reached by generalising the asked verb is surer than one of the many ways to specialise the answer.
    strength = {0: 1.0, 1: 0.02, 2: 0.3} if backward else {0: 1.0, 1: 0.3, 2: 0.02}
    outlooks: dict[str | None, Outlook] = {}
    for verb, inferences in derived.items():
        total = LEXICON_DOUBT + sum(strength[inference.rule] for inference in inferences)
        guesses = [Guess(i.other, i.other, i.other, strength[i.rule] / total, [i.nodes]) for i in inferences]
        outlooks[verb] = Outlook(LEXICON, _mix([Outlook(1, guesses)])[:most])
    return [outlooks.get(None if query.phrase.negated else query.phrase.verb, NO_OUTLOOK) for query in queries]
