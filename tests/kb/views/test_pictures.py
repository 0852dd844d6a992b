from itertools import combinations

import pytest

from kb import NotFoundError


def draw(page, picture, tmp_path):
    page.goto(picture.save(tmp_path / "picture.html").as_uri())
    boxes = page.evaluate("cy.nodes().map(node => node.boundingBox())")
    assert len(boxes) == len(picture.nodes) > 0
    for a, b in combinations(boxes, 2):
        assert a["x2"] <= b["x1"] or b["x2"] <= a["x1"] or a["y2"] <= b["y1"] or b["y2"] <= a["y1"], picture
    assert (page.errors, page.outside) == ([], [])


def click(page, name):
    position = page.evaluate(
        "name => cy.nodes().filter(node => node.data('name').includes(name))[0].renderedPosition()", name
    )
    page.locator("#graph").click(position=position)
    return page.inner_text("#evidence")


def test_each_view_draws_and_a_click_shows_its_evidence(everything, page, tmp_path):
    kb = everything
    for picture, node, evidence in [
        (kb.show("chrysler"), "Alder Motors", "Chrysler Corp bought Alder Motors.\nwire · a · 2024-03-05"),
        (kb.show("bought"), "mill", "Chrysler plans to buy a mill.\nplanned"),
        (kb.show(), "Delta Group", "Delta Group owns Chrysler."),
        (kb.show("night"), "lantern", "Ingrid took the lantern."),
        (kb.show(reader="depots"), "", "Jaccard"),
        (kb.show(kb.ask("Who bought Alder Motors?")), "Chrysler", "Chrysler Corp bought Alder Motors."),
        (kb.show(kb.ask("Where is the lantern?", "night")), "attic", "Ingrid went to the attic."),
        (kb.show(kb.predict("boil water")), "brew tea", "boil water"),
        (kb.show(kb.order("boil water", "brew tea")), "first", "brew tea"),
    ]:
        draw(page, picture, tmp_path)
        assert evidence in click(page, node)


def test_the_timeline_search_legend_and_png(news, page, tmp_path):
    draw(page, news.show("Chrysler"), tmp_path)
    assert list(dict.fromkeys(page.locator("#timeline time").all_inner_texts())) == [
        "2024-01-09",
        "2024-03-05",
        "2024-06-01",
    ]
    assert set(page.locator("#legend li").all_inner_texts()) == {"entity", "event", "not a fact"}
    page.fill("#search", "alder")
    assert page.evaluate("cy.nodes('.found').map(node => node.data('name'))") == ["Alder Motors"]
    with page.expect_download() as download:
        page.click("#save")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_slider_walks_through_a_story(kb, page, tmp_path):
    kb.tell("Ingrid went to the cellar. Ingrid went to the attic.", "night")
    draw(page, kb.show(story="night"), tmp_path)
    holding = "cy.edges().not('.untold').not('.ended').map(edge => edge.target().data('name'))"
    assert page.evaluate(holding) == ["the attic"]
    page.fill("#slider", "0")
    assert (page.evaluate(holding), page.inner_text("#sentence")) == (["the cellar"], "1. Ingrid went to the cellar.")


def test_markup_in_a_document_stays_text(kb, page, tmp_path):
    markup = '</script><!--<script><img src="x" onerror="window.ran=1">$data'
    kb.ingest([{"id": markup, "text": f"Acme bought a mill called {markup}."}], markup)
    picture = kb.show("Acme")
    picture.title = markup
    draw(page, picture, tmp_path)
    assert markup in click(page, "Acme") and page.inner_text("h1") == markup
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    page.set_content(picture._repr_html_())
    assert page.frame_locator("iframe").locator("h1").inner_text() == markup


def test_a_hub_shows_its_strongest_few(kb, page, tmp_path):
    kb.ingest(
        [f"Acme sued Firm{number} Corp." for number in range(100)] + [f"Acme sued Borealis {n} times." for n in (2, 3)]
    )
    picture = kb.show("Acme")
    draw(page, picture, tmp_path)
    assert picture.summary.startswith("102 events. The strongest 15 are drawn, and 87 left out")
    assert "Borealis" in dict(picture.to_networkx().nodes(data="name")).values()


def test_a_term_that_matches_nothing_suggests_names(news):
    with pytest.raises(NotFoundError, match="Nearest: Chrysler Corp"):
        news.show("Chrysller")
