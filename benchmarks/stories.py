"""The English reader on harder forms of bAbI's test sets: with other words, and scattered through news.

python3 run.py python -m benchmarks.stories BABI_ARCHIVE [--words 20000] [--questions 100] [--seed 0]

Each question is one throwaway story, as `kb ask --batch` gets it. "Where will X go?" is left out.
"""

import argparse
import itertools
import random
import re
import time
from collections.abc import Iterator, Sequence
from statistics import fmean

from graph.settings import Settings
from kb import Reporter, Skipped
from kb.evaluation.babi_english import same
from kb.evaluation.babi_tasks import find_tasks
from kb.sources.reuters import read_reuters
from kb.workflows.ask.routing import Asking, ask
from kb.workflows.loaders import load_english_reader
from kb.workspace import Workspace
from reasoning.learning.examples import Example, Story, questions

# bAbI's words, and what may replace them. Many are also verbs, times or common nouns. A slash sets off a plural.
REPLACEMENTS = {
    "Mary John Sandra Daniel Bill Fred Jeff Julie Sumit Yann Jason Antoine Lily Greg Brian Julius Bernhard Gertrude "
    "Winona Emily Jessica": "Will Mark Rose Hope Pat Sue Bob Grace April June May Chip Drew Rob Faith Dawn Hunter "
    "Chase Xiomara Oluwaseun Thaddeus Ngozi Bjorn Siobhan Priyanka Luca Mei Jesús Zoë Ines Wade Miles Jules Reed "
    "Mildred Sterling Ming Holly Paris Florence Jordan Frank Max Rusty Art Guy Ray Joy Summer Penny Jack Anne-Marie",
    "bathroom bedroom kitchen garden office hallway school park cinema": "cellar attic study lounge yard shed barn "
    "mill bank store shop market dock pool court gym lab library pantry porch studio vault workshop nursery clinic "
    "harbour meadow stable station lobby loft den bar diner field farm ward range well spring square quarry dump camp",
    "football apple milk pajamas": "lantern watch ring hammer saw drill file book brush comb torch key pen map rope "
    "bat cup plate fork towel ticket stamp nail pin fan can mop iron whistle orange bread water scissors glasses fish "
    "duck kite drum letter note record paint match light present print bow train boat mouse",
    "box chest container suitcase chocolate/chocolates": "crate/crates trunk/trunks barrel/barrels basket/baskets "
    "bag/bags case/cases tin/tins bucket/buckets jar/jars sack/sacks pot/pots safe/safes pack/packs toffee/toffees",
    "triangle square sphere rectangle": "circle cube cone star oval diamond cross block arrow heart hexagon disc",
    "red blue pink yellow gray green white": "purple brown black silver golden violet crimson teal beige maroon "
    "turquoise scarlet amber indigo olive cream tan grey",
    "mouse/mice cat/cats wolf/wolves frog lion rhino swan": "goose/geese fox/foxes bear/bears fly/flies seal/seals "
    "ox/oxen hawk/hawks pony/ponies badger/badgers calf/calves crane/cranes ferret/ferrets ram/rams swallow/swallows",
    "sheep": "deer trout moose",
}


def renamed(story: Story, chance: random.Random) -> Iterator[Example]:
    """The story's questions, with one fresh choice of words throughout."""
    table: dict[str, str] = {}
    for old, new in REPLACEMENTS.items():
        for forms, others in zip(old.split(), chance.sample(new.split(), len(old.split())), strict=True):
            for word, other in zip(forms.split("/"), others.split("/"), strict=False):
                table |= {word.lower(): other.lower(), word.capitalize(): other[0].upper() + other[1:]}

    def reword(text: str) -> str:
        return re.sub(r"\w+", lambda word: table.get(word[0], word[0]), text)

    for each in questions([story]):
        yield Example(tuple(map(reword, each.statements)), reword(each.text), tuple(map(reword, each.answer)))


def scattered(question: Example, news: Sequence[str], words: int, chance: random.Random) -> Example:
    """The question's statements, in order, at random places in a run of news."""
    start, length, sentences = chance.randrange(len(news)), 0, []
    for sentence in itertools.islice(itertools.cycle(news), start, None):
        if (length := length + len(sentence.split())) > words:
            break
        sentences.append(sentence)
    places = sorted(chance.randrange(len(sentences) + 1) for _ in question.statements)
    for place, statement in reversed(list(zip(places, question.statements, strict=True))):
        sentences.insert(place, statement)
    return question._replace(statements=tuple(sentences))


def news_sentences(ws: Workspace, articles: int) -> list[str]:
    split = ws.keep(load_english_reader).split
    documents = (
        each for each in itertools.islice(read_reuters(None, ws.reporter), articles) if not isinstance(each, Skipped)
    )
    prose = (block.text for document in documents for block in document.blocks if block.kind == "prose")
    return [sentence for text in prose for sentence in split(text) if sentence.endswith(".")]


def score(ws: Workspace, label: str, cases: Sequence[Example]) -> float:
    """Print and return the error in percent."""
    started = time.perf_counter()
    answers = (ask(ws, case.text, " ".join(case.statements), Asking()).answers for case in cases)
    wrong = [not same(ws, given, case.answer) for given, case in zip(answers, cases, strict=True)]
    print(f"{label:45} {100 * fmean(wrong):5.1f}% error of {len(cases):5} {time.perf_counter() - started:7.2f} s")
    return 100 * fmean(wrong)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("babi")
    options.add_argument("--words", type=int, default=20_000, help="of news around each story")
    options.add_argument("--questions", type=int, default=100, help="for each task, in news")
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    ws, chance = Workspace(Settings.from_environment(), Reporter()), random.Random(arguments.seed)
    tasks = find_tasks(arguments.babi, "en", ())
    errors = []
    for task in tasks:
        cases = [case for story in task.test.stories() for case in renamed(story, chance)]
        errors.append(score(ws, f"other words: {task.name}", [c for c in cases if not c.text.startswith("Where will")]))
    print(f"other words: mean error {fmean(errors):.2f}%")
    news = news_sentences(ws, 2_000)
    errors = []
    for task in tasks[:5]:
        chosen = chance.sample(list(questions(task.test.stories())), arguments.questions)
        errors.append(score(ws, f"in news: {task.name}", [scattered(c, news, arguments.words, chance) for c in chosen]))
    print(f"in news: mean error {fmean(errors):.2f}%")


if __name__ == "__main__":
    main()
