import datetime

import pytest

from kb import InputError, NotFoundError, Scope
from kb.workflows.browse import hubs


@pytest.fixture
def draw(page, canvas, tmp_path):
    def drawn(picture):
        page.goto(picture.save(tmp_path / "picture.html").as_uri())
        assert canvas.is_readable(), picture
        assert len(canvas.labels()) == len(picture.nodes)

    yield drawn
    assert (page.errors, page.outside) == ([], [])


def arrows(picture):
    return {(picture.nodes[edge.source].name, picture.nodes[edge.target].name) for edge in picture.edges}


def test_each_view_draws_and_a_click_shows_its_evidence(everything, draw, canvas, tmp_path):
    kb = everything
    for picture, node, evidence in [
        (kb.show("chrysler"), "Alder Motors", "Chrysler Corp bought Alder Motors.\n\n2024-03-05 · wire · a"),
        (kb.show("bought"), "Chrysler plans", "Chrysler plans to buy a mill.\n\nPLANNED"),
        (kb.show(), "Delta Group", "Delta Group owns Chrysler."),
        (kb.show("night"), "the lantern", "Ingrid took the lantern."),
        (kb.show(reader="depots"), "", "Jaccard"),
        (kb.show(str(tmp_path / "steps.csv")), "brew tea", "boil water → brew tea"),
        (kb.show(kb.ask("Who bought Alder Motors?")), "Chrysler", "Chrysler Corp bought Alder Motors."),
        (kb.show(kb.ask("Where is the lantern?", "night")), "the attic", "Ingrid went to the attic."),
        (kb.show(kb.predict("boil water")), "boil water", "brew tea"),
        (kb.show(kb.order("boil water", "brew tea")), "A first", "brew tea"),
    ]:
        draw(picture)
        assert evidence in canvas.click(node).inner_text()


def test_the_timeline_search_legend_and_png(news, draw, page, canvas):
    draw(news.show("Chrysler"))
    assert list(dict.fromkeys(page.locator(".timeline time").all_inner_texts())) == ["2024-01-09", "2024-03-05"]
    assert set(page.locator(".legend li").all_inner_texts()) == {"name", "common noun", "fact", "planned"}
    page.get_by_label("Find in the graph").fill("closed")
    assert canvas.evaluate("cy.nodes('.found').map(node => node.data('status'))") == ["done"]
    with page.expect_download() as download:
        page.get_by_text("Save as PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_labels_are_clauses_that_join_their_parties_and_tell_plans_from_facts(news):
    news.ingest(["Those who met Chrysler said what they saw."])
    name, verb = news.show("Chrysler"), news.show("buy")
    bought, owns = "Chrysler Corp bought Alder Motors", "Delta Group owns Chrysler"
    assert arrows(name) >= {("Delta Group", owns), (owns, "Chrysler")}
    assert arrows(verb) >= {("Chrysler", bought), (bought, "Alder Motors")}
    assert not {"those", "who", "what"} & {node.name.lower() for node in name.nodes.values()}
    statuses = {node.name: node.status for node in verb.nodes.values() if node.status}
    assert statuses == {bought: "done", "Chrysler plans to buy a mill": "planned"}
    assert verb.summary.startswith("Its events: 1 ")
    early = news.show("Chrysler", scope=Scope(until=datetime.date(2024, 2, 1)))
    assert [node.status for node in early.nodes.values() if node.status] == ["planned"]


def test_the_slider_walks_through_a_story(kb, draw, page, canvas):
    kb.tell("Ingrid went to the cellar. Ingrid went to the attic.", "night")
    draw(kb.show(story="night"))
    holding = (
        "cy.edges().not('.untold').not('.ended').map(edge => edge.data('name') + ' ' + edge.target().data('name'))"
    )
    assert canvas.evaluate(holding) == ["is at the attic"]
    page.get_by_label("Sentence: back").click()
    assert canvas.evaluate(holding) == ["is at the cellar"]
    assert page.inner_text(".sentence") == "1. Ingrid went to the cellar."


def test_markup_in_a_document_stays_text(kb, draw, page, canvas):
    markup = '</script><!--<script><img src="x" onerror="window.ran=1">$data'
    kb.ingest([{"id": markup, "text": f"Acme bought a mill called {markup}."}], markup)
    picture = kb.show("Acme")
    picture.title = markup
    draw(picture)
    assert markup in canvas.click("Acme").inner_text() and page.inner_text("h1") == markup
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    page.goto("about:blank")
    page.set_content(picture._repr_html_())
    assert page.frame_locator("iframe").locator("h1").inner_text() == markup


def test_a_hub_shows_its_main_few_and_fits_a_phone(kb, draw, page, canvas):
    kb.ingest([f"Acme sued Firm{number} Corp." for number in range(100)] + ["Acme sued Borealis."])
    kb.ingest([f"Acme sued Borealis in {place}." for place in ("Leeds", "court")])
    picture = kb.show("Acme")
    draw(picture)
    assert picture.summary == "103 mentions. The main 12 occurrences are drawn."
    assert "Borealis" in dict(picture.to_networkx().nodes(data="name")).values()
    page.set_viewport_size({"width": 360, "height": 740})
    draw(picture)
    assert canvas.element.bounding_box()["width"] > 320 and canvas.element.get_attribute("data-overflows") == "false"


def test_what_cannot_be_shown_is_refused_with_the_next_step(news, run, tmp_path):
    with pytest.raises(NotFoundError, match="Nearest: Chrysler Corp"):
        news.show("Chrysller")
    with pytest.raises(InputError, match="do not apply to a story"):
        news.show(story="night", scope=Scope("wire"))
    for name in ("x.png", "x.JPG", "x.svg", "x.pdf"):
        result = run("show", "Chrysler", "-o", tmp_path / name)
        assert result.exit_code == 1 and "Save as PNG" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_hub_that_is_kept_between_pages_gains_a_new_spelling_at_once(kb, monkeypatch):
    monkeypatch.setattr(hubs, "HUB", 1)
    kb.ingest(["Ansel Thorne bought maps.", "Acme Inc hired Ansel Thorne.", "Stargazer Ltd sold lenses."])
    kb.contents()
    assert kb.name_profile("Ansel Thorne").mentions == 2
    kb.declare_names("Stargazer", "Ansel Thorne", same=True)
    assert kb.name_profile("Ansel Thorne").mentions == 3
    kb.ingest(["Mr. Thorne sold a globe."])
    assert kb.name_profile("Ansel Thorne").mentions == 4


def test_a_kept_hub_loses_a_spelling_by_an_edit_that_changes_no_count(kb, monkeypatch):
    monkeypatch.setattr(hubs, "HUB", 1)
    kb.ingest(["Ansel Thorne bought maps.", "Acme Inc hired Ansel Thorne.", "Mr. Thorne sold a globe."])
    kb.contents()
    assert kb.name_profile("Ansel Thorne").mentions == 3
    kb.cypher("MATCH (:Event)-[:SUBJECT]->(e:Entity {key: 'thorne'}) SET e.key = 'quill', e.name = 'Quill'", write=True)
    assert kb.name_profile("Ansel Thorne").mentions == 2
