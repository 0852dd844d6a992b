"""What follows a step of a log, when it is asked about in words: the steps so far are known, and no more."""

import re
from collections.abc import Sequence

from kb.workflows.predict.cases.forecaster import forecaster_of
from kb.workflows.predict.cases.logs import EventLog, remembered_logs
from kb.workflows.predict.guesses import KNOWN_STEP, Outlook, Premise
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from reasoning.scripts import Script

Words = tuple[str, ...]


def log_outlooks(recall: Recall, queries: Sequence[Premise], most: int) -> dict[Premise, Outlook]:
    """For the queries that name a step of a log."""
    saving, outlooks = not recall.memory.hidden, dict[Premise, Outlook]()
    for log in remembered_logs(recall.ws, recall.memory, saving) if recall.edges["steps"] else []:
        own = {query: step for query in queries if query not in outlooks and (step := log.spelling(query.text))}
        if log.is_freely_worded or not own:
            continue
        forecaster = forecaster_of(recall.ws, log, saving, "in a scope" if recall.memory.scope else "")
        for query, guesses in zip(own, forecaster.guesses(_scripts(log, own), most), strict=True):
            verbs = [
                recall.reader.read(g.text, instruction=True).verb if g.text in log.counts else None for g in guesses
            ]
            worded = [g._replace(key=normal(g.text), verb=v or g.text) for g, v in zip(guesses, verbs, strict=True)]
            outlooks[query] = Outlook(KNOWN_STEP, worded)
    return outlooks


def _scripts(log: EventLog, steps: dict[Premise, str]) -> list[Script]:
    """A context is the whole case so far only if it starts as cases do."""
    names = {_words(name): name for name, _ in reversed(log.counts.most_common())}
    openings = {case.steps[0] for case in log.cases}
    scripts = []
    for query, step in steps.items():
        trail = _steps_in(_words(query.context), names)
        if trail and _words(trail[-1]) == _words(step):
            trail.pop()
        trail.append(step)
        scripts.append(
            Script(None, None, (*trail,) if query.context and trail[0] in openings else ("", *trail), (), ())
        )
    return scripts


def _words(text: str) -> Words:
    return tuple(re.findall(r"\w+", text.casefold()))


def _steps_in(words: Words, names: dict[Words, str]) -> list[str]:
    """Whatever stands between them. The longest name wins."""
    found, at, longest = [], 0, max(map(len, names))
    while at < len(words):
        name = next((part for size in range(longest, 0, -1) if (part := words[at : at + size]) in names), ())
        found += [names[name]] if name else []
        at += len(name) or 1
    return found
