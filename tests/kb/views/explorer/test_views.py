"""The explorer's views in a real browser."""

import csv
import re
import struct
import threading
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kb import KnowledgeBase, Reporter

TABLE = "Who bought what for how much?"


@pytest.fixture
def visit(explorer, tab):
    def opened(view="", **values):
        tab.goto(f"{explorer.url}{view}?{urlencode(values, doseq=True)}")
        expect(tab.locator("[aria-busy=true]")).to_have_count(0)

    return opened


def follow(tab, name):
    tab.locator("main").get_by_role("link", name=name).first.click()


def test_from_the_box_to_a_document_and_back_by_keyboard(visit, tab):
    visit()
    expect(tab.locator(".tiles")).to_contain_text("8documents")
    tab.keyboard.press("/")
    tab.keyboard.type("acm")
    expect(tab.get_by_role("option", name="Acme Corp")).to_be_visible()
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("Acme Corp")
    expect(tab.locator("section", has_text="Neighbours")).to_contain_text("Alder Motors")
    follow(tab, "hired Oren Vask")
    expect(tab.locator("[data-role]")).to_have_text(["It", "Oren Vask"])
    tab.locator(".opening").click(position={"x": 700, "y": 10})
    expect(tab.locator("article mark")).to_contain_text("then hired Oren Vask")
    follow(tab, "Alder Motors")
    expect(tab).to_have_title("Alder Motors · kb")
    for title in ("n2", "Acme Corp.* hired Oren Vask", "Acme Corp", "What this knowledge base holds"):
        tab.go_back()
        expect(tab.locator("h1")).to_have_text(re.compile(f"^{title}$"))


def test_a_node_expands_in_place_and_the_png_holds_it_all(visit, tab, canvas):
    visit("name", name="Acme")
    assert "PLANNED: Acme Corp plans to buy a shipyard" in canvas.labels() and "Cedar Bank" not in canvas.labels()
    assert canvas.evaluate("cy.nodes('[status = \"planned\"]').style('border-style')") == "dashed"
    expect(canvas.click("Delta Group", count=2)).to_contain_text("1 occurrence added")
    assert "Cedar Bank" in canvas.labels() and canvas.is_readable()
    canvas.element.focus()
    canvas.evaluate("void cy.$(':selected').unselect()")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".panel h3")).to_have_text("Acme Corp")
    tab.reload()
    tab.wait_for_function("() => document.querySelector('.canvas')?._cyreg.cy.hasElementWithId('entity:Cedar Bank')")
    for _ in range(4):
        tab.get_by_label("Zoom in").click()
    with tab.expect_download() as download:
        tab.get_by_text("Save as PNG").click()
    width, height = struct.unpack(">II", download.value.path().read_bytes()[16:24])
    box = canvas.evaluate("cy.elements().boundingBox()")
    assert width >= 2 * box["w"] and height >= 2 * box["h"]


def test_a_timeline_stands_on_a_real_axis(visit, tab):
    visit("timeline", name="Acme")
    markers = tab.locator(".axis .marker")
    expect(markers).to_have_count(4)
    places = {each.get_attribute("title")[:10]: each.bounding_box()["x"] for each in markers.all()}
    first, middle, last = (places[day] for day in ("2024-01-09", "2024-03-05", "2024-05-02"))
    assert (middle - first) / (last - first) == pytest.approx(56 / 114, abs=0.01)
    markers.last.click()
    expect(tab.locator(".timeline li:focus")).to_contain_text("Delta Group sued Acme Corp")


def test_filters_follow_from_view_to_view(visit, tab, canvas):
    visit("name", name="Acme")
    tab.get_by_label("From").fill("2024-04-01")
    expect(tab.locator(".timeline .clause")).to_have_text(["Delta Group sued Acme Corp"])
    tab.get_by_role("link", name="Documents").click()
    expect(tab.locator(".listing .clause")).to_have_text(["n5", "n4", "3"])
    tab.get_by_label("Source").select_option("orders")
    expect(tab.locator(".listing .clause")).to_have_text(["3"])
    tab.get_by_text("Clear").click()
    expect(tab.locator(".listing .clause")).to_have_count(11)


def test_a_question_has_its_confidence_evidence_and_cypher(visit, tab):
    visit()
    tab.get_by_label("A name, a verb or a question").fill("Who sued Acme?")
    tab.keyboard.press("Enter")
    expect(tab.locator(".answer")).to_have_text(re.compile(r"Delta GroupConfidence\d+%"))
    expect(tab.locator("blockquote mark")).to_have_text("Delta Group")
    tab.get_by_text("Show Cypher").click()
    expect(tab.locator("dialog pre").first).to_contain_text("MATCH (e)")
    tab.keyboard.press("Escape")
    tab.go_back()
    expect(tab.locator("h1")).to_have_text("What this knowledge base holds")


def test_a_table_sorts_filters_and_saves_what_it_shows(visit, tab):
    visit("search", q=TABLE)
    prices = tab.locator("td:nth-child(3)")
    tab.get_by_role("button", name="for how much").click()
    expect(prices).to_have_text(["9 million dollars", "12 million dollars", "", ""])
    tab.get_by_role("button", name="for how much").click()
    tab.get_by_label("Status").select_option("done")
    tab.reload()
    expect(prices).to_have_text(["12 million dollars", "9 million dollars"])
    tab.get_by_label("Filter rows").fill("cedar")
    with tab.expect_download() as download:
        tab.get_by_text("Download CSV").click()
    [row] = csv.DictReader(download.value.path().read_text().splitlines())
    assert (row["who"], row["for how much (value)"]) == ("Delta Group", "9000000.0")
    follow(tab, "1 sentence")
    expect(tab.locator("h1")).to_contain_text("Delta Group bought Cedar Bank")


def test_a_verb_leads_to_its_edges_and_its_events_in_pages(visit, tab):
    visit("verb", verb="bought")
    expect(tab.locator(".tiles li")).to_have_text(["3done", "1planned"])
    edges = tab.locator(".canvas").last.evaluate(
        "({ _cyreg: { cy } }) => cy.nodes().map(node => node.data('evidence')[0]?.text)"
    )
    assert {"buy entails acquire", "buy happens before hire"} <= set(edges)
    visit("verb", verb="ship")
    follow(tab, "All its events")
    follow(tab, "Last")
    expect(tab.locator(".pager span")).to_have_text("151–160 of 160")


def test_a_log_leads_to_a_case_and_its_forecast(visit, tab, canvas):
    visit()
    follow(tab, "See a process map")
    assert "Pack goods 3 times ↻ 1 · 3 hours" in canvas.labels() and canvas.is_readable()
    assert "2\n3 days" in canvas.evaluate("cy.edges().map(edge => edge.data('name'))")
    tab.locator("td:last-child a", has_text="1").first.click()
    follow(tab, "Forecast from here")
    expect(tab.locator(".chances li").first).to_contain_text(re.compile(r"Pack goods\d+%.*Take order → Pack goods"))


def test_a_story_is_stepped_through_and_asked(visit, tab, canvas):
    visit("story", name="night", source="wire")
    tab.get_by_label("Sentence: back").click()
    assert "the attic" not in canvas.labels()
    tab.get_by_label("Ask this story").fill("Where is the lantern?")
    tab.keyboard.press("Enter")
    expect(tab.locator(".answer .first")).to_have_text("the attic")
    tab.go_back()
    expect(tab.locator(".sentence")).to_have_text("2. Ingrid went to the cellar.")


def test_every_view_says_something_and_fits_a_phone(visit, tab, canvas, asked):
    tab.set_viewport_size({"width": 360, "height": 740})
    for view, call, words in [
        ("", "contents", "Things to try"),
        ("name", "name", "Spellings"),
        ("verb", "verb", "Who does it to what"),
        ("document", "document", "What it tells"),
        ("table", "table", "Alder Motors"),
        ("connect", "connect", "Acme Corp – Delta Group – Cedar Bank"),
        ("forecast", "predict", "Pack goods → Ship goods"),
        ("forecast", "dated", "behind it"),
        ("forecast", "order", "“Take order” before “Pack goods”"),
        ("reader", "reader", "Jaccard"),
        ("log", "log", "Median wait"),
    ]:
        visit(view, **asked[call])
        assert words in tab.locator("main").text_content(), call
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, call
        assert not canvas.element.count() or canvas.is_readable(), call


def test_an_unknown_name_offers_the_nearest(visit, tab):
    visit("search", q="Borealsi")
    expect(tab.get_by_role("alert")).to_contain_text("Not found")
    follow(tab, "Borealis Ltd")
    expect(tab.locator(".timeline .badge")).to_have_text("denied")


def test_markup_in_names_sentences_titles_and_sources_stays_text(visit, tab, markup):
    for view, values, shown in [
        ("name", {"name": "<b>Bold</b>"}, "<b>Bold</b>"),
        ("name", {"name": "Norland"}, "<b>Bold</b>"),
        ("occurrences", {"name": "Zenith"}, markup),
        ("document", {"id": markup, "in": markup}, markup),
        ("documents", {"source": markup}, markup),
        ("search", {"q": f"{markup} unheard"}, markup),
    ]:
        visit(view, **values)
        assert shown in tab.locator("main").inner_text()
        assert tab.evaluate("[window.ran, document.querySelectorAll('main img, main script').length]") == [None, 0]
        assert "Bold" not in tab.locator("b").all_inner_texts()


class Stalling(Reporter):
    """Holds a table up at its first query, and counts those that it makes afterwards."""

    def __init__(self):
        self.stalled, self.released, self.later, self.relay = None, threading.Event(), 0, None

    def query(self, cypher, parameters):
        if threading.current_thread() is self.stalled:
            self.later += 1
        elif self.stalled is None and "Readings" in cypher:
            self.stalled = threading.current_thread()
            self.relay.progress("Reading", 30, 1_200)
            self.released.wait(60)


def test_slow_work_shows_progress_holds_up_no_other_tab_and_ends_when_cancelled(base, tab):
    stalling = Stalling()
    with KnowledgeBase(reporter=stalling) as kb, kb.explore() as explorer:
        stalling.relay = kb._ws.reporter
        tab.goto(f"{explorer.url}table?{urlencode({'q': TABLE})}")
        expect(tab.locator(".waiting")).to_contain_text("Reading: 30 of 1,200")
        tab.get_by_role("button", name="Cancel").click()
        expect(tab.get_by_role("alert")).to_contain_text("Cancelled")
        other = tab.context.new_page()
        other.goto(f"{explorer.url}name?name=Acme")
        expect(other.locator("h1")).to_have_text("Acme Corp")
        assert stalling.stalled.is_alive()
        stalling.released.set()
        stalling.stalled.join(30)
        assert (stalling.stalled.is_alive(), stalling.later) == (False, 0)
        tab.get_by_text("Try again").click()
        expect(tab.locator("tbody tr")).to_have_count(4)
