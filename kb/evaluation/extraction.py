"""Subjects and objects of verbs, scored against the enhanced graphs of a Universal Dependencies treebank."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, starmap
from pathlib import Path
from typing import NamedTuple

from kb.evaluation import factuality, pronouns
from kb.language.lexicon.words import wordset
from kb.results import Report, Table
from kb.sources.streams import read_lines
from kb.workflows.loaders import load_extractor
from kb.workspace import Workspace
from reasoning.documents import Block, Document
from reasoning.errors import InputError
from reasoning.events import Event, Extraction

LONGEST_PHRASE = 6  # words; a longer phrase must name the right head
BATCH = 200  # sentences
PRONOUNS = wordset(
    """i me you he him she her it we us they them myself yourself himself herself itself ourselves themselves my your
    his its our their this that these those who whom whose which what whatever there something anything nothing
    everything someone anyone everyone somebody anybody nobody everybody"""
)


class TreeArgument(NamedTuple):
    verb: str
    role: str  # "subject" or "object"
    head: str  # a lemma
    text: str  # the gold word, or the extracted phrase


class GoldSentence(NamedTuple):
    id: str
    genre: str
    text: str
    arguments: list[TreeArgument]
    document: str = ""
    mentions: Sequence[pronouns.ChainMention] = ()


class TreeOutcome(NamedTuple):
    id: str
    text: str
    right: list[TreeArgument]
    wrong: list[TreeArgument]
    missed: list[TreeArgument]


def evaluate_extraction(ws: Workspace, paths: Sequence[str | Path]) -> Report:
    """Score each treebank, and each file of rated sentences. Each sentence is extracted on its own."""
    files = list(map(Path, paths))
    rated = {path: list(factuality.read_ratings(path)) for path in files if factuality.holds_ratings(path)}
    treebanks = [(path.name, list(read_treebank(path))) for path in files if path not in rated]
    report = _score_treebanks(ws, treebanks) if treebanks else Report([], [])
    if not rated:
        return report
    verdicts = {
        path.name: list(factuality.judge(sentences, list(_extract(ws, path.name, [each.text for each in sentences]))))
        for path, sentences in rated.items()
    }
    records = {**report.records, "ratings": [each for found in verdicts.values() for each in found]}
    tables = [*report.tables, factuality.factuality_table(verdicts)]
    return Report(tables, [*report.notes, factuality.NOTE], records=records)


def _score_treebanks(ws: Workspace, treebanks: Sequence[tuple[str, list[GoldSentence]]]) -> Report:
    """Precision, recall and F1 for each file, and for its news alone."""
    rows, records = [], []
    for name, sentences in treebanks:
        extractions = _extract(ws, name, [each.text for each in sentences])
        pairs = [(gold, found.events) for gold, found in zip(sentences, extractions, strict=True)]
        stated = [compare(gold, map(Event.as_stated, events)) for gold, events in pairs]
        records += stated
        for scored, outcomes in (("stated", stated), ("stated and implied", list(starmap(compare, pairs)))):
            if news := [outcome for outcome, gold in zip(outcomes, sentences, strict=True) if gold.genre == "news"]:
                rows.append((name, "news", scored, *scores(news)))
            rows.append((name, "all", scored, *scores(outcomes)))
    columns = ("treebank", "genre", "arguments", "gold", "precision", "recall", "F1")
    notes = [
        'Passives are turned active. Pronouns and the verb "be" are left out; every other event is scored.',
        "Stated arguments are what `kb extract` prints as subject and object. The gold graphs omit most implied ones.",
    ]
    tables = [Table("Subjects and objects of verbs", columns, rows)]
    if verdicts := [(name, *each) for name, sentences in treebanks for each in _judge_pronouns(ws, sentences).items()]:
        tables.append(pronouns.pronoun_table(verdicts))
        notes.append(pronouns.NOTE)
    return Report(tables, notes, records={"sentences": records})


def _judge_pronouns(ws: Workspace, sentences: Sequence[GoldSentence]) -> dict[str, Counter[str]]:
    """For news and for all genres, where chains are marked. Each document is extracted whole."""
    if not any(each.mentions for each in sentences):
        return {}
    counts = {"news": Counter[str](), "all": Counter[str]()}
    for (name, genre), own in groupby(sentences, key=lambda each: (each.document, each.genre)):
        marked = [(each.text, each.mentions) for each in own]
        [found] = ws.keep(load_extractor).extract([Document(name, tuple(Block(text) for text, _ in marked))])
        for key in counts.keys() & {genre, "all"}:
            counts[key].update(pronouns.judge(marked, found))
    return counts


def _extract(ws: Workspace, name: str, texts: Sequence[str]) -> Iterator[Extraction]:
    extractor = ws.keep(load_extractor)
    for start in range(0, len(texts), BATCH):
        documents = [Document(name, (Block(text),)) for text in texts[start : start + BATCH]]
        yield from extractor.extract(documents)
        ws.reporter.progress(f"Scoring {name}", start + len(documents), len(texts))


def compare(gold: GoldSentence, events: Iterable[Event]) -> TreeOutcome:
    """An argument is right when its head is the gold one, or its short phrase holds the gold word."""
    found = {
        (event.sentence, event.start, role, mention.start): TreeArgument(
            event.verb, role, mention.head.lower(), mention.text
        )
        for event in events
        for role, mention in (("subject", event.subject), ("object", event.object))
        if mention and event.verb != "be" and mention.head.lower() not in PRONOUNS
    }
    right, wrong, missed = [], [], list(gold.arguments)
    for argument in found.values():
        if match := next((each for each in missed if _matches(argument, each)), None):
            missed.remove(match)
            right.append(argument)
        else:
            wrong.append(argument)
    return TreeOutcome(gold.id, gold.text, right, wrong, missed)


def scores(outcomes: Sequence[TreeOutcome]) -> tuple[int, float, float, float]:
    """The number of gold arguments, and precision, recall and F1 in percent."""
    right = sum(len(outcome.right) for outcome in outcomes)
    found = right + sum(len(outcome.wrong) for outcome in outcomes)
    gold = right + sum(len(outcome.missed) for outcome in outcomes)
    precision, recall, f1 = (round(100 * right / max(whole, 1), 1) for whole in (found, gold, (found + gold) / 2))
    return gold, precision, recall, f1


def read_treebank(path: Path) -> Iterator[GoldSentence]:
    """The sentences of a CoNLL-U file. Raises InputError if it is not one, or has no enhanced graphs."""
    comments: dict[str, str] = {}
    rows: list[list[str]] = []
    enhanced = False
    for number, line in read_lines(path):
        if line.startswith("#"):
            if rows:
                yield _sentence(comments, rows)
                rows = []
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = value.strip()
        elif line.strip():
            row = line.rstrip("\r\n").split("\t")
            if len(row) != 10 or "text" not in comments:
                raise InputError(f"{path}:{number} is not CoNLL-U: give a Universal Dependencies file with `# text`.")
            enhanced = enhanced or row[8] != "_"
            rows.append(row)
    if not enhanced:
        raise InputError(f"{path} has no enhanced graphs: give a treebank whose DEPS column is filled.")
    if rows:
        yield _sentence(comments, rows)


def _sentence(comments: dict[str, str], rows: list[list[str]]) -> GoldSentence:
    words = [row for row in rows if row[0].isdigit()]
    verbs = {row[0]: row[2].lower() for row in words if row[3] == "VERB" and row[2] != "be"}
    passive = {row[6] for row in words if row[7] == "aux:pass"}
    arguments = {}
    for index, form, lemma, pos, *_, edges, _ in words:
        for head, _, label in (edge.partition(":") for edge in edges.split("|")):
            if head in verbs and pos != "PRON" and (role := _role(label, head in passive)):
                arguments[head, role, index] = TreeArgument(verbs[head], role, lemma.lower(), form)
    id_, genre, document = (comments.get(key, "") for key in ("sent_id", "meta::genre", "newdoc id"))
    mentions = list(pronouns.marked_mentions(comments["text"], words))
    return GoldSentence(id_, genre, comments["text"], [*arguments.values()], document, mentions)


def _role(label: str, passive: bool) -> str | None:
    if label in ("nsubj", "nsubj:xsubj"):
        return "object" if passive else "subject"
    if label == "obj" or label.startswith("nsubj:pass"):
        return "object"
    return "subject" if label == "obl:agent" else None


def _matches(found: TreeArgument, gold: TreeArgument) -> bool:
    if found[:2] != gold[:2]:
        return False
    short = len(found.text.split()) <= LONGEST_PHRASE
    return found.head == gold.head or (short and bool(re.search(rf"(?<!\w){re.escape(gold.text)}(?!\w)", found.text)))
