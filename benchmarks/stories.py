"""The English reader on harder forms of bAbI's test sets: with other words, and scattered through news.

python3 run.py python -m benchmarks.stories BABI_ARCHIVE [--stored] [--stories N] [--task N] [--questions 100]

Each question is one throwaway story, as `kb ask --batch` gets it; with --stored, each story is told and then asked.
For "Where will X go?", the training stories are told first. All of it happens in a scratch home.
"""

import argparse
import itertools
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from graph.settings import Settings
from kb import Answer, Reporter, Skipped
from kb.evaluation.babi_english import having_told, needs_training, same, scratch_workspace, thrown_away, told_and_asked
from kb.evaluation.babi_tasks import Task, find_tasks
from kb.sources.reuters import read_reuters
from kb.workflows.ask.routing import Asking, ask
from kb.workflows.loaders import load_english_reader
from kb.workspace import Workspace
from reasoning.learning.examples import Example, Line, Story, questions

PLACES = "bathroom bedroom kitchen garden office hallway school park cinema"

# bAbI's words, and what may replace them. Many are also verbs, times or common nouns. A slash sets off a plural.
# A name may go to someone of either sex, though the pronouns stay.
REPLACEMENTS = {
    "Mary Sandra Julie Lily Gertrude Winona Emily Jessica John Daniel Bill Fred Jeff Sumit Yann Jason Antoine Greg "
    "Brian Julius Bernhard": "Rose Hope Pat Sue Grace April June May Faith Dawn Xiomara Ngozi Siobhan Priyanka Mei Zoë "
    "Ines Mildred Holly Paris Florence Joy Summer Penny Anne-Marie Will Mark Bob Chip Drew Rob Hunter Chase Oluwaseun "
    "Thaddeus Bjorn Luca Jesús Wade Miles Jules Reed Sterling Ming Jordan Frank Max Rusty Art Guy Ray Jack",
    PLACES: "cellar attic study lounge yard shed barn "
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


def other_words(chance: random.Random, groups: Iterable[str] = REPLACEMENTS) -> dict[str, str]:
    """A fresh choice of words for these groups."""
    table: dict[str, str] = {}
    for old in groups:
        new = REPLACEMENTS[old]
        for forms, others in zip(old.split(), chance.sample(new.split(), len(old.split())), strict=True):
            for word, other in zip(forms.split("/"), others.split("/"), strict=False):
                table |= {word.lower(): other.lower(), word.capitalize(): other[0].upper() + other[1:]}
    return table


def renamed(story: Story, table: Mapping[str, str]) -> Story:
    def reword(text: str) -> str:
        return re.sub(r"\w+", lambda word: table.get(word[0], word[0]), text)

    return tuple(Line(reword(line.text), tuple(map(reword, line.answer))) for line in story)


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


def score(ws: Workspace, label: str, cases: Iterable[Example], answers: Iterable[Answer]) -> float:
    """Print and return the error in percent."""
    wrong = [not same(ws, given.answers, case.answer) for given, case in zip(answers, cases, strict=True)]
    print(f"{label:45} {100 * fmean(wrong):5.1f}% error of {len(wrong):5}", flush=True)
    return 100 * fmean(wrong)


def in_other_words(ws: Workspace, task: Task, count: int | None, stored: bool, chance: random.Random) -> float:
    """Each story gets its own words, but where training is needed the places are the same in all of them."""
    stories = list(task.test.stories())[:count]
    training = list(task.train.stories()) if task.train and needs_training(stories) else []
    places = other_words(chance, [PLACES]) if training else {}
    stories, training = ([renamed(each, other_words(chance) | places) for each in part] for part in (stories, training))
    answers_of = told_and_asked if stored else thrown_away
    with having_told(ws, training):
        answers = (answer for story in stories for answer in answers_of(ws, story))
        return score(ws, f"other words: {task.name}", questions(stories), answers)


def in_news(ws: Workspace, task: Task, news: Sequence[str], count: int, words: int, chance: random.Random) -> float:
    chosen = chance.sample(list(questions(task.test.stories())), count)
    cases = [scattered(case, news, words, chance) for case in chosen]
    answers = (ask(ws, case.text, " ".join(case.statements), Asking()) for case in cases)
    return score(ws, f"in news: {task.name}", cases, answers)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    options.add_argument("babi")
    options.add_argument("--stored", action="store_true", help="tell each renamed story to Neo4j, and ask it there")
    options.add_argument("--stories", type=int, help="of each task, renamed; all by default")
    options.add_argument("--task", type=int, action="append", default=[])
    options.add_argument("--words", type=int, default=20_000, help="of news around each story")
    options.add_argument("--questions", type=int, default=100, help="for each task, in news")
    options.add_argument("--seed", type=int, default=0)
    arguments = options.parse_args()
    tasks, chance = find_tasks(arguments.babi, "en", arguments.task), random.Random(arguments.seed)
    with scratch_workspace(Workspace(Settings.from_environment(), Reporter())) as ws:
        errors = [in_other_words(ws, task, arguments.stories, arguments.stored, chance) for task in tasks]
        print(f"other words: mean error {fmean(errors):.2f}%")
        if arguments.questions and (first := [task for task in tasks if task.number in range(1, 6)]):
            news = news_sentences(ws, 2_000)
            errors = [in_news(ws, task, news, arguments.questions, arguments.words, chance) for task in first]
            print(f"in news: mean error {fmean(errors):.2f}%")


if __name__ == "__main__":
    main()
