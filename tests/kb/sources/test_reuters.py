import datetime
import io
import os
import tarfile
import zipfile
from itertools import islice

import pytest

from kb import InputError, LimitError, MissingDataError, Reporter, Skipped
from kb.sources import resources
from kb.sources.reuters import NLTK_ARTICLES, read_reuters
from reasoning import limits

SGML = b"""<!DOCTYPE lewis SYSTEM "lewis.dtd">
<REUTERS TOPICS="NO" NEWID="7">
<DATE> 3-MAR-1987 605:12:1.9</DATE>
<TEXT>&#2;<TITLE>FERRY &lt;FRY> BUYS SHIPS</TITLE>
<DATELINE>    M\xfcnchen, March 3 - </DATELINE><BODY>Ferry Lines
Group bought two ships.
    It paid cash.
 Reuter
&#3;</BODY></TEXT>
</REUTERS>
<REUTERS NEWID="8"><TEXT><TITLE>CUT
"""


def story(number, text="A firm bought ships.", head=""):
    return f'{head}<newsitem itemid="{number}" date="1996-08-20"><text><p>{text}</p></text></newsitem>'


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def read(path):
    return list(read_reuters(path, Reporter()))


def test_nltks_corpus_comes_earliest_first():
    articles = read(None)
    numbers = [int(article.id.partition("/")[2]) for article in articles]
    assert len(articles) == NLTK_ARTICLES and numbers == sorted(numbers)
    assert not any(
        "&lt;" in block.text or "\n" in block.text for a in articles for block in a.blocks if block.kind == "prose"
    )


def test_sgml(tmp_path):
    (tmp_path / "reut2-000.sgm").write_bytes(SGML)
    article, cut = read(tmp_path)
    assert (article.id, article.title, article.date) == ("7", "FERRY <FRY> BUYS SHIPS", datetime.date(1987, 3, 3))
    assert list(article.blocks) == [("Ferry Lines Group bought two ships.", "prose"), ("It paid cash.", "prose")]
    assert cut.location.endswith("reut2-000.sgm:11")


def test_the_real_sgml(shared):
    first = islice(read_reuters(shared / "data" / "reuters21578" / "reuters21578.tar.gz", Reporter()), 1001)
    assert [(article.id, article.date.year) for article in first] == [(str(n), 1987) for n in range(1, 1002)]


def test_rcv1_as_zips_in_a_tar_that_is_out_of_order(tmp_path):
    days = {
        "../19960821.zip": {"11newsML.xml": story(11)},
        "../19960820.zip": {f"{n}newsML.xml": story(n) for n in (10, 9)},
    }
    (tmp_path / "in").mkdir()
    with tarfile.open(tmp_path / "in" / "rcv1.tar.xz", "w:xz") as archive:
        for name, files in days.items():
            info, content = tarfile.TarInfo(name), zipped(files)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    assert [(article.id, article.source) for article in read(tmp_path)] == [(n, "rcv1") for n in ("9", "10", "11")]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["rcv1.tar.xz"]


def test_xml_fetches_nothing_and_refuses_deep_nesting(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    entity = f'<!DOCTYPE newsitem [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    (tmp_path / "1newsML.xml").write_text(story(1, "Ships &x; sold.", entity))
    (tmp_path / "2newsML.xml").write_text(story(2, "<b>" * 5000 + "</b>" * 5000))
    first, second = read(tmp_path)
    assert first.blocks[0].text == "Ships sold." and isinstance(second, Skipped)


@pytest.mark.parametrize(
    "content, error, cause",
    [
        (zipped({"a.txt": "x"}), InputError, "holds no Reuters"),
        (zipped({"1newsML.xml": story(1)})[:-30], InputError, "not a whole archive"),
        (zipped({"b.zip": zipped({"c.zip": zipped({})})}), LimitError, "nested"),
        (zipped({"1newsML.xml": " " * 3_000_000}), LimitError, "unpacks to more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused(tmp_path, monkeypatch, content, error, cause):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    (tmp_path / "a.zip").write_bytes(content)
    with pytest.raises(error, match=cause):
        read(tmp_path / "a.zip")


def test_a_download_that_fails_is_tried_once_and_its_notes_reach_a_listener(kb, tmp_path, monkeypatch):
    class Listener(Reporter):
        note = (notes := []).append

    def fail(_, reporter):
        reporter.note("Downloading")
        raise ConnectionError("no route")

    monkeypatch.delenv("KB_DATA", raising=False)
    monkeypatch.setenv("KB_CACHE", str(tmp_path))
    monkeypatch.setattr(resources, "_nltk_folders", tuple)
    monkeypatch.setattr(resources, "_download_corpora", fail)
    with kb.reporting(Listener()), pytest.raises(MissingDataError, match="no route"):
        kb.ingest_reuters()
    assert Listener.notes == ["Downloading"]


def test_a_corpus_that_was_edited_is_unpacked_again(tmp_path, monkeypatch):
    monkeypatch.setenv("KB_DATA", str(tmp_path))
    monkeypatch.setenv("KB_CACHE", str(tmp_path / "cache"))
    for moment, text in enumerate(("mill", "farm")):
        (tmp_path / "wordnet.zip").write_bytes(zipped({"wordnet/nouns": text}))
        os.utime(tmp_path / "wordnet.zip", (moment, moment))
        assert (resources.open_corpus("wordnet", Reporter()) / "nouns").read_text() == text
