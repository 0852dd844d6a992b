import pytest

from kb.language.lexicon.verbnet import VerbNet
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.chunks import chunk
from kb.language.stories.times import Clock
from kb.sources.resources import open_corpus
from kb.workflows.loaders import load_english_reader, load_wordnet

# Noun phrases are in brackets, verbs in capitals, and asides in braces.
CHUNKS = [
    ("Will gave the saw to Dawn", "[Will] GAVE [the saw] to [Dawn]"),
    ("Miles left the can there", "[Miles] LEFT [the can] there"),
    ("The safe fits inside the watch", "[The safe] FITS inside [the watch]"),
    ("Does the box fit in the tan oval", "does [the box] FIT in [the tan oval]"),
    ("On Friday Esra cycled to bay 3", "{on friday} [Esra] CYCLED to [bay 3]"),
    ("She gave Ada 3 pens", "[She] GAVE [Ada] [3 pens]"),
    ("Owls sleep in the day room at night", "[Owls] SLEEP in [the day room] {at night}"),
    ("It's stuck under Bo's spare bed", "[It] is STUCK under [Bo's spare bed]"),
    ("The cook, Ada, is to the left of Bo", "[Ada] is left [Bo]"),
    ("Two dozen eggs weigh more than Kiri's", "[Two dozen eggs] WEIGH more [Kiri's]"),
]


@pytest.fixture(scope="module")
def dictionary(offline):
    return Dictionary(offline._ws.keep(load_wordnet), VerbNet(open_corpus("verbnet3", offline._ws.reporter)))


def spelled(found):
    if found.phrase:
        return f"[{found.phrase.text}]"
    return {"verb": found.value.upper(), "time": f"{{{found.value}}}", "adverb": f"{{{found.value}}}"}.get(
        found.kind, found.value
    )


@pytest.mark.parametrize(("sentence", "expected"), CHUNKS)
def test_chunks(dictionary, sentence, expected):
    assert " ".join(map(spelled, chunk(sentence, dictionary))) == expected


SENTENCES = [
    ("Mr. Eze left. Dr. Lund came at 9 a.m. and sat.", ["Mr. Eze left.", "Dr. Lund came at 9 a.m. and sat."]),
    ('She said "Go." He went to Ward B. It rained.', ['She said "Go."', "He went to Ward B.", "It rained."]),
    ("Ada is in the hall\nBo went to the\nOld Mill", ["Ada is in the hall", "Bo went to the Old Mill"]),
    ("- Ada left\n- Bo stayed", ["Ada left", "Bo stayed"]),
]


@pytest.mark.parametrize(("text", "expected"), SENTENCES)
def test_sentences(offline, text, expected):
    assert [line for line in offline._ws.keep(load_english_reader).split(text) if line] == expected


@pytest.mark.parametrize(
    "times",
    [
        ("yesterday", "this morning", "this afternoon", "this evening", "tomorrow"),
        ("on friday", "the next day", "on monday", "two days later"),
        ("at nine", "at 11.30am", "at two", "at 11pm", "at midnight", "at 1am"),
        ("on the 3rd", "on the 8th"),
        ("on march 20th", "on april 2nd", "the next day", "on the 9th", "on sept 5", "today"),
        ("on 30 december", "on the 2nd of january", "in june"),
        ("in 1990", "on may 5 , 1991", "two months later"),
    ],
)
def test_times_told_in_order_run_forwards(times):
    clock, moments = Clock(), []
    for time in times:
        clock = clock.at(time)
        moments.append(clock.now)
    assert moments == sorted(set(moments))
