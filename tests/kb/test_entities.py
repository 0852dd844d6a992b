"""One entity across documents. Each sentence is a document of its own."""

import gzip
import json
import random

import pytest

from graph.entities import all_names
from kb import InputError, NotFoundError
from kb.workflows.gather import identities
from kb.workflows.gather.entities import are_of_kind, entities_of, find_entity, place_of

# The reason, the names, and their documents.
JOINED = [
    ("spacing", "BrightWater; Bright Water", "BrightWater Ltd opened a depot. Bright Water Ltd closed a mill."),
    ("synonym", "US; U.S.; United States", "The U.S. raised tariffs. The United States signed a pact."),
    ("synonym", "Britain; UK", "Britain raised taxes. The UK signed a treaty."),
    (
        "wording",
        "Department of Fisheries; Fisheries Department",
        "The Department of Fisheries banned nets. The Fisheries Department hired divers.",
    ),
    (
        "wording",
        "British Ministry of Defence; British Defense Ministry",
        "The British Ministry of Defence bought jets. The British Defense Ministry sold tanks.",
    ),
    (
        "place",
        "Grain Inspection Bureau; Canadian Grain Inspection Bureau",
        "The Grain Inspection Bureau met. The Canadian Grain Inspection Bureau raised fees.",
    ),
    ("alias", "WMX; Widget Machines", "Widget Machines Corp <WMX> grew. WMX sued a rival."),
    ("initials", "NHB; National Harbour Board", "The National Harbour Board raised fees. The NHB hired pilots."),
    (
        "surname",
        "Thorne; President Thorne; Ansel Thorne; Ansel Thorne's",
        "Dr Ansel Thorne discovered a comet. Mr Thorne repaired the telescope.",
    ),
    (
        "given names",
        "Marcus Fenwick; Marcus J. Fenwick; M. Fenwick",
        "Marcus J Fenwick founded a club. Marcus Fenwick sold a boat.",
    ),
    ("title", "Billionaire Oren Vask; Oren Vask", "Billionaire Oren Vask said he quit. Oren Vask said he won."),
    ("start", "Norvex; Norvex Industries", "Norvex Industries Inc built a plant. Norvex hired welders."),
]
APART = [
    ("Japan; Japan Line", "Japan raised tariffs. Japan Line Ltd sold a ship."),
    ("Texaco; Texaco Canada", "Texaco sold a field. Texaco Canada Inc drilled a well."),
    ("Halvo Corp; Halvo Mining", "Halvo Corp sold a field. Halvo Mining Ltd dug a pit."),
    ("Quillon; Quillon Energy", "Quillon sold a field. Quillon Energy, a subsidiary, drilled a well."),
    ("Tessary; Tessary Foods", "Tessary sold Tessary Foods Inc."),
    ("Crane; Edda Crane; Peter Crane", "Edda Crane won a prize. Peter Crane lost a bet. Dr Crane wrote a book."),
    ("Orlop; Ruth Orlop", "Ruth Orlop won a prize. Mr Orlop wrote a book."),
    ("Paul Dray; Paul Dray Jr", "Paul Dray won a prize. Paul Dray Jr lost a bet."),
    (
        "John Pell; John K. Pell; John B. Pell",
        "John Pell won a prize. John K Pell lost a bet. John B Pell sold a boat.",
    ),
    ("Ostrel; Anna Ostrel", "Anna Ostrel won a prize. A dam burst in Ostrel."),
    ("Marine Le Gall; Yves Le Gall", "Marine Le Gall said she won. Yves Le Gall said he lost."),
    ("Florida; Flo Rida", "Florida raised taxes. Flo Rida released a song."),
    ("Russia; Soviet Union", "Russia raised taxes. The Soviet Union signed a pact."),
    (
        "Finance Ministry; Japanese Finance Ministry; French Finance Ministry",
        "The Finance Ministry met. The Japanese Finance Ministry sold bonds. The French Finance Ministry cut taxes.",
    ),
    ("MCB Inc; Milk Control Board", "The Milk Control Board (MCB) met. MCB Inc made a film. MCB Inc sold a studio."),
    ("Citizen (India); India", "India raised taxes."),
]


def sentences(*tables):
    texts = (text for table in tables for *_, text in table)
    return [each for text in texts for each in text.replace("U.S. ", "U.S.~").replace(". ", ".|").split("|")]


def ingest(kb, texts, source="news"):
    kb.ingest([text.replace("~", " ") for text in texts], source=source)


def test_names_are_joined_where_the_archive_leaves_one_reading_and_only_there(kb, ws):
    ingest(kb, sentences(JOINED, APART))
    for reason, names, _ in JOINED:
        found = entities_of(ws, names.split("; ")).values()
        assert len({(entity.key, entity.name, entity.keys) for entity in found}) == 1, names
        assert [each.reason for each in kb.show_name(names.split("; ")[0]).spellings] == [None, reason], names
    for names, _ in APART:
        assert len({entity.key for entity in entities_of(ws, names.split("; ")).values()}) == names.count(";") + 1, (
            names
        )


@pytest.mark.parametrize(
    ("texts", "question", "answer"),
    [
        (["BrightWater Ltd opened a depot in Leeds."], "What did Bright Water open?", "depot"),
        (["Stone Gate Inc built a bridge."], "What did StoneGate build?", "bridge"),
        (
            ["Dr. Ansel Thorne discovered the comet.", "Mr. Thorne repaired the telescope."],
            "What did Ansel Thorne repair?",
            "telescope",
        ),
        (
            ["Senator Ilse Varnum wrote a bill.", "Varnum visited a shipyard."],
            "What did Ilse Varnum visit?",
            "shipyard",
        ),
        (["Marcus J. Fenwick founded Ludlow Cycles."], "What did Marcus Fenwick found?", "Ludlow Cycles"),
        (["Nora Pike founded Ludlow Cycles."], "What did Nora T. Pike found?", "Ludlow Cycles"),
        (
            ["The National Harbour Board met.", "The NHB bought a dredger."],
            "What did the National Harbour Board buy?",
            "dredger",
        ),
    ],
)
def test_a_question_reaches_the_other_spellings(kb, texts, question, answer):
    kb.ingest(texts)
    assert [answer in found for found in kb.ask(question).answers] == [True]


def test_a_reading_with_nearly_all_the_mentions_wins_and_else_a_name_is_ambiguous(kb, ws, run):
    kb.ingest(["Peter Crane lost a bet.", "Edda Crane won a prize.", "Dr. Crane wrote a book."])
    with pytest.raises(InputError, match=r"'crane' may be.*Edda Crane \(1\), Peter Crane \(1\)"):
        find_entity(ws, "crane")
    assert kb.show_name("Crane").readings == ["Edda Crane", "Peter Crane"]
    assert [run("names", "show", name).exit_code for name in ("", "?", "x" * 2_000)] == [1, 1, 1]
    with pytest.raises(NotFoundError, match="Nearest: Edda Crane"):
        find_entity(ws, "Eda Crane")
    kb.ingest([f"Edda Crane sold {count} boats." for count in range(2, 14)])
    assert find_entity(ws, "crane").keys == ("edda crane", "crane")
    shown = json.loads(run("names", "show", "CRANE", "--json").stdout)
    assert (shown["name"], shown["kind"], shown["mentions"]) == ("Edda Crane", "person", 14)
    assert "nearly all the mentions of 2 readings" in shown["spellings"][1]["why"]


def test_among_many_names_initials_and_a_rare_namesake_are_not_enough(kb, ws, monkeypatch):
    monkeypatch.setattr(identities, "CROWDED", 0)
    kb.ingest(["The National Harbour Board met.", "The NHB hired pilots.", "Ansel Thorne won.", "Thorne said he lost."])
    assert [len(entity.keys) for entity in entities_of(ws, ["NHB", "Thorne"]).values()] == [1, 1]
    kb.ingest(
        ["The National Harbour Board met. The NHB lowered fees.", *(f"Ansel Thorne sold {n} maps." for n in "234")]
    )
    assert [len(entity.keys) for entity in entities_of(ws, ["NHB", "Thorne"]).values()] == [2, 2]


def test_joins_and_declarations_hold_in_events_and_pictures(kb):
    def objects(name):
        return sorted(row.object for row in kb.events(name))

    kb.ingest(["Ansel Thorne bought maps.", "Mr. Thorne sold lenses.", "Acme Inc hired Ansel Thorne."])
    kb.ingest(["Acme Ltd. bought ropes.", "Acme Inc hired Mr. Thorne."])
    assert objects("Thorne") == ["Ansel Thorne", "Thorne", "lenses", "maps"]
    assert kb.show("Thorne").title == "Ansel Thorne"
    assert "Thorne" not in [node.name for node in kb.show("Acme").nodes.values()]
    kb.declare_names("Thorne", "Ansel Thorne", same=False)
    kb.declare_names("Acme Inc", "Acme Ltd", same=False)
    assert (objects("Thorne"), objects("Acme Ltd")) == (["Thorne", "lenses"], ["ropes"])
    assert "ropes" not in " ".join(node.name for node in kb.show("Acme Inc").nodes.values())
    assert kb.show_name("Ansel Thorne").different == ["Thorne"]
    kb.declare_names("The Stargazer", "Dr. A. Thorne", same=True)
    assert objects("Stargazer") == ["Ansel Thorne", "maps"]
    assert "The Stargazer" in [each.name for each in kb.show_name("Ansel Thorne").spellings]


def test_kinds(kb, ws):
    kb.ingest(
        [
            "Brantle, a Boston bank, cut its rate.",
            "Zembra Airlines sold a jet to France.",
            "Senator Ilse Varnum visited Paris.",
            "The Trade Ministry fined Citibank.",
            "Lunia sank.",
        ]
    )
    names = ["Brantle", "Zembra Airlines", "France", "Ilse Varnum", "Paris", "Trade Ministry", "Citibank", "Lunia"]
    entities = list(entities_of(ws, names).values())
    assert [(entity.kind or "?")[:3] for entity in entities] == ["org", "org", "pla", "per", "pla", "org", "?", "?"]
    expected = {
        "banks": "y?nnn?y?",
        "countries": "nnynnn??",
        "city": "nnnnyn??",
        "companies": "yynnnn??",
        "airline": "?ynnn???",
        "politician": "nnnynn??",
        "people": "nnnynn??",
    }
    marks = {True: "y", False: "n", None: "?"}
    assert {noun: "".join(map(marks.get, are_of_kind(ws, entities, noun))) for noun in expected} == expected


def test_the_country_of_a_name_or_an_adjective(ws):
    countries = {"Dutch": "Netherlands", "British": "United Kingdom", "Chinese": "China", "Russian": "Russia"}
    countries |= {"Saudis": "Saudi Arabia", "U.S.": "United States", "West German": "West Germany", "Taiwan": "Taiwan"}
    countries |= {"Texan": None, "Acme": None, "": None}
    assert {text: place_of(ws, text) for text in countries} == countries


JOINS = "MATCH (n)-[r:SPELLING_OF]->(i) RETURN n.key AS key, r.reason AS reason, i.name AS name ORDER BY key"


def test_cypher_finds_the_joins_up_to_date_and_nothing_keeps_them(kb, tmp_path):
    kb.ingest([{"id": 1, "text": "Ansel Thorne bought maps."}, {"id": 2, "text": "Mr. Thorne sold lenses."}], "news")
    assert [list(row.values()) for row in kb.cypher(JOINS)] == [
        ["ansel thorne", None, "Ansel Thorne"],
        ["thorne", "surname", "Ansel Thorne"],
    ]
    kb.backup(tmp_path / "all.kb.gz")
    assert b"SPELLING_OF" not in gzip.decompress((tmp_path / "all.kb.gz").read_bytes())
    kb.declare_names("Thorne", "Ansel Thorne", same=False)
    assert kb.cypher(JOINS) == []
    kb.declare_names("Thorne", "Ansel Thorne", same=True)
    assert len(kb.cypher(JOINS)) == 2
    kb.ingest([{"id": 1, "text": "Ansel Thorne bought maps."}, {"id": 2, "text": "Rain fell."}], "news", replace=True)
    assert kb.cypher("MATCH (n) WHERE n:JoinedName OR n.key = 'thorne' RETURN n") == []


@pytest.mark.parametrize("seed", range(3))
def test_joins_depend_on_the_set_of_documents_alone(kb, ws, seed):
    """Not on their order, on what was forgotten, or on the spelling from which an entity is reached."""
    chance = random.Random(seed)
    texts = sentences(JOINED, APART)
    chance.shuffle(texts)
    kept, passing = texts[:45], texts[45:]
    ingest(kb, kept)
    names = sorted(all_names(ws.graph))
    entities, joins = entities_of(ws, names), kb.cypher(JOINS)
    assert joins and entities == {name: entities_of(ws, [name])[name] for name in names}
    kb.forget(source="news")
    assert kb.cypher("MATCH (n:JoinedName|Entity) RETURN n") == []
    chance.shuffle(kept)
    for source, some in (("news", kept[:20]), ("passing", passing), ("news", kept[20:])):
        ingest(kb, some, source)
    assert kb.cypher(JOINS) != joins
    kb.forget(source="passing")
    assert (entities_of(ws, names), kb.cypher(JOINS)) == (entities, joins)
