import csv
import datetime
import gzip
import io
import json

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import InputError, ReadOptions, Skipped
from kb.sources.files import read_files
from kb.sources.pages import page_blocks, parse_page
from reasoning import limits
from reasoning.documents import Block


def read(tmp_path, name, content, **options):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [
        str(item).removeprefix(f"{tmp_path}/")
        if isinstance(item, Skipped)
        else (
            item.id,
            item.title,
            item.date,
            [block.text for block in item.blocks if block.kind == "prose"],
            item.fields,
        )
        for item in read_files(path, "news", ReadOptions(**options))
    ]


CLEAN = (
    'id,title,date,text,ticker\n1,Deal,2024-03-25,"Acme bought a mill, at last.",ACM\n2,,2024-04-03,Acme sold it.,\n'
)
ROWS = [
    ("1", "Deal", datetime.date(2024, 3, 25), ["Acme bought a mill, at last."], {"ticker": "ACM"}),
    ("2", None, datetime.date(2024, 4, 3), ["Acme sold it."], {}),
]


def separated(delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(csv.reader(CLEAN.splitlines()))
    return out.getvalue()


SAVED = {
    "clean.csv": CLEAN,
    "semicolons.CSV": "\ufeffsep=;\r\n" + separated(";"),
    "tabs.tsv": separated("\t"),
    "title above.csv": "News export,,,,\nDate,today\n\n" + CLEAN + ",,,,\n\n",
    "other names.csv": CLEAN.replace("id,title,date,text,ticker", "Doc ID, Headline ,PUBLISHED_AT,Body,Ticker"),
    "row numbers.csv": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "day first.csv": CLEAN.replace("2024-03-25", "25.03.2024").replace("2024-04-03", "03.04.2024"),
    "month first.csv": CLEAN.replace("2024-03-25", "3/25/24 9:00 AM").replace("2024-04-03", "4/3/24 10:30 PM"),
    "month names.csv": CLEAN.replace("2024-03-25", "25 Mar 2024").replace("2024-04-03", '"April 3, 2024"'),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "lines.jsonl": "\n\n".join(map(json.dumps, csv.DictReader(CLEAN.splitlines()))),
    "array.json": json.dumps(list(csv.DictReader(CLEAN.splitlines())), indent=1),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    assert read(tmp_path, name, SAVED[name]) == ROWS


@pytest.mark.parametrize(
    "content, message, options",
    [
        (
            CLEAN.replace("2024-03-25", "2024-03-25").replace("2024-04-03", "03/04/2024"),
            "a.csv:3: the date '03/04/2024' is ambiguous",
            {"date_order": "dmy"},
        ),
        (CLEAN.replace("text", "words"), "a.csv: has no text column among 'id'", {"text_column": "WORDS"}),
        (
            CLEAN.replace("text", "body").replace("title", "content"),
            "a.csv: 'content' or 'body' could be the text",
            {"text_column": "body", "title_column": "content"},
        ),
        (CLEAN.encode("utf-16"), "a.csv:1: is binary, or not UTF-8", {"encoding": "utf-16"}),
    ],
)
def test_a_doubt_is_named_and_an_option_settles_it(tmp_path, content, message, options):
    (problem,) = read(tmp_path, "a.csv", content)
    assert problem.startswith(message) and f"--{next(iter(options)).replace('_', '-')}" in problem
    assert read(tmp_path, "a.csv", content, **options) == ROWS


def test_bad_lines_are_named_and_the_rest_are_read(tmp_path):
    lines = [
        b'{"text": "One."}',
        b"{oops",
        b"[1]",
        b'{"text": "caf\xe9"}',
        b'{"id": 5}',
        b"[" * 100_000,
        b'{"text": "Two."}',
    ]
    found = read(tmp_path, "a.jsonl", b"\n".join(lines))
    assert [item[3] for item in (found[0], found[-1])] == [["One."], ["Two."]]
    assert [problem.split(": ")[0] for problem in found[1:-1]] == [f"a.jsonl:{n}" for n in range(2, 7)]


def test_an_unquoted_comma_or_open_quote_is_not_misread(tmp_path):
    found = read(tmp_path, "a.csv", 'id,text\n1,Acme sold it, at last.\n2,Fine.\n3,"Never closed\n4,More.\n')
    assert [item if isinstance(item, tuple) else item[:8] for item in found] == [
        "a.csv:2:",
        ("2", None, None, ["Fine."], {}),
        "a.csv:4:",
    ]


def test_quotes_in_a_tab_separated_file_are_text(tmp_path):
    assert read(tmp_path, "a.tsv", 'id\ttext\n1\t"We sold it," she said.\n')[0][3] == ['"We sold it," she said.']


def word_file():
    document, out = docx.Document(), io.BytesIO()
    document.add_heading("The deal")
    document.add_paragraph("Acme bought a mill.")
    document.add_table(1, 2).rows[0].cells[0].text = "Sales rose"
    document.add_paragraph("It sold coal", "List Bullet")
    document.save(out)
    return out.getvalue()


PAGES = {
    "a.txt": "The deal\n\nAcme bought\na mill.\n\nYear     2024\nSales rose     12\n\n* It sold coal\n",
    "a.md": "# The deal\nAcme **bought**\na [mill](x).\n\n"
    "| Sales rose | b |\n|-|-|\n| 1 | 2 |\n\n- It sold coal\n\n```\nrm x\n```\n",
    "a.html": "<title>The deal | Wire</title><nav>Home</nav><h1>The deal</h1>"
    "<div>Acme <b>bo</b>ught\n a mill.<script>x()</script>"
    "<table><tr><td>Sales rose<td>12</table><ul><li>It sold coal</ul></div><footer>We use cookies.</footer>",
    "a.docx": word_file(),
}


@pytest.mark.parametrize("name", PAGES)
def test_each_format_gives_the_same_prose(tmp_path, name):
    assert read(tmp_path, name, PAGES[name]) == [(None, "The deal", None, ["Acme bought a mill.", "It sold coal"], {})]


def test_code_is_kept_as_a_passage():
    page = parse_page("<p>Run it.</p><pre><code>port = 7687\nuser = ada</code></pre>")
    assert page_blocks(page) == (Block("Run it."), Block("port = 7687\nuser = ada", "table"))


def test_a_pdf_is_read(tmp_path):
    stream = b"BT /F1 12 Tf 72 700 Td (Acme bought) Tj 0 -14 Td (a mill.) Tj ET"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        b"/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    assert read(tmp_path, "a.pdf", b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF")[0][3] == [
        "Acme bought a mill."
    ]


def test_front_matter_and_a_declared_encoding_are_used(tmp_path):
    expected = [(None, "Café", datetime.date(2024, 3, 5), ["It opened."], {})]
    assert read(tmp_path, "a.md", "---\ntitle: Café\ndate: 2024-03-05\n---\nIt opened.") == expected
    page = '<meta charset="windows-1252"><meta name="date" content="2024-03-05"><title>Café</title><p>It opened.'
    assert read(tmp_path, "a.html", page.encode("cp1252")) == expected


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.txt", b"\x89PNG\0", "binary"),
        ("a.txt", b" \n", "no text"),
        ("a.txt.gz", gzip.compress(b"Acme sold it.")[:-6], "cannot be read"),
        ("a.csv", b"id,text\n", "no rows"),
        ("a.pdf", b"nonsense", "not a readable PDF"),
        ("a.docx", b"nonsense", "not a readable Word"),
        ("a.html", b"<div>" * 5000 + b"Acme sold it.", "nested"),
        ("a.txt", b"a " * limits.DOCUMENT_CHARACTERS, "limit"),
        ("a.jsonl.gz", gzip.compress(b"a" * (limits.LINE_BYTES + 9), 1), "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, content, cause):
    (problem,) = read(tmp_path, name, content)
    assert problem.startswith(name) and cause in problem and "\n" not in problem


def test_a_folder_names_what_it_skips_and_a_missing_path_stops_at_once(tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("deep/a.txt", "photo.png", ".hidden.txt"):
        (tmp_path / name).write_text("Acme sold it.")
    skipped, document = read_files(tmp_path, None, ReadOptions())
    assert (skipped.location, document.source) == (str(tmp_path / "photo.png"), str(tmp_path / "deep" / "a.txt"))
    with pytest.raises(InputError, match="nowhere: no such file"):
        read_files([tmp_path, "nowhere"], None, ReadOptions())


@given(st.sampled_from(["csv", "jsonl", "md", "html", "txt"]), st.text('ab ,;"\t\n<>{}[]:#-|\\&é\0text'))
def test_no_content_crashes_a_reader(tmp_path, extension, content):
    assert all(
        isinstance(item, str) or item[1] or item[3] is not None for item in read(tmp_path, f"a.{extension}", content)
    )
