import json

import pytest

from kb import InputError, NotFoundError, Scope

FIRMS = "Alder Birch Cedar Damson Elder Hazel Larch Maple Olive Poplar Rowan Spruce Willow Yew".split()  # noqa: SIM905
LINKED = [
    "Oren Vask founded Norvex Corp.",
    "Norvex bought Brantle Ltd for $5 million.",
    "Ida Korvath, the chairman of Brantle, visited a school.",
    "Korvath married Tom Rell.",
    "Oren Vask visited a school.",
    "Edda Crane visited a school.",
    "Oren Vask sued Megacorp. Megacorp hired Edda Crane. Megacorp paid Ida Korvath.",
    *(f"Megacorp sued {firm} Holdings." for firm in FIRMS),
]


def texts(connection):
    return [[step.text for step in path] for path in connection.paths]


def test_a_chain_avoids_hubs_and_common_nouns_and_follows_spellings(kb, run):
    kb.ingest([{"id": f"d{at}", "text": text} for at, text in enumerate(LINKED)], "wire")
    chain = [
        "Oren Vask founded Norvex Corp",
        "Norvex Corp bought Brantle Ltd for $5 million",
        "Ida Korvath is the chairman of Brantle",
        "Ida Korvath married Tom Rell",
    ]
    found = kb.connect("Oren Vask", "Tom Rell")
    assert texts(found) == [chain]
    assert [step.evidence[0].document for step in found.paths[0]] == ["d0", "d1", "d2", "d3"]
    assert texts(kb.connect("Ida Korvath", "vask")) == [chain[2::-1]]
    assert texts(kb.connect("Oren Vask", "Megacorp"))[0] == ["Oren Vask sued Megacorp"]

    (path,) = json.loads(run("connect", "Oren Vask", "Brantle", "--json").stdout)["paths"]
    assert [(step["text"], step["evidence"][0]["document"]) for step in path] == [(chain[0], "d0"), (chain[1], "d1")]
    assert run("connect", "Oren Vask", "Norvex").stdout == f"1. Oren Vask - Norvex Corp\n   {chain[0]}  [d0]\n"
    none = run("connect", "Oren Vask", "Edda Crane")
    assert (none.exit_code, none.stdout) == (0, "") and "No chain" in none.stderr
    assert json.loads(run("connect", "Oren Vask", "Edda Crane", "--json").stdout)["paths"] == []


def test_status_and_scope(kb):
    kb.ingest(["Acme plans to buy Bolt.", "Bolt and Cole merged.", "Bolt did not hire Ida Korvath."], "wire")
    kb.ingest(["Acme hired Tom Rell.", "Tom Rell founded Cole.", "Acme told Dray that prices rose."], "blog")
    through_bolt = ["Acme plans to buy Bolt", "Bolt and Cole merged"]
    assert texts(kb.connect("Acme", "Cole")) == [["Acme hired Tom Rell", "Tom Rell founded Cole"], through_bolt]
    (path,) = kb.connect("Acme", "Cole", scope=Scope("wire")).paths
    assert [(step.text, step.status) for step in path] == list(zip(through_bolt, ("planned", "done"), strict=True))
    assert [(step.text, step.status) for (step,) in kb.connect("Bolt", "Ida Korvath").paths] == [
        ("Bolt did not hire Ida Korvath", "denied")
    ]
    assert kb.connect("Acme", "Ida Korvath").paths == kb.connect("Acme", "Dray").paths == []


def test_a_link_has_its_latest_status(kb):
    texts = {
        "2024-02-10": "Acme agreed to buy Bolt for $90 million.",
        "2024-04-10": "Acme called off its takeover of Bolt.",
    }
    kb.ingest([{"date": date, "text": text} for date, text in texts.items()])
    ((step,),) = kb.connect("Acme", "Bolt").paths
    assert (step.date, step.status, len(step.evidence)) == ("2024-04-10", "called off", 2)


def test_bad_calls(kb):
    kb.ingest(["Acme Corp bought Bolt."])
    with pytest.raises(InputError, match="two different names"):
        kb.connect("Acme", "ACME Corp")
    with pytest.raises(NotFoundError, match="Nearest: Bolt"):
        kb.connect("Acme", "Boltt")
