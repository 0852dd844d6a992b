import gzip

import pytest

from kb import InputError, ReadOptions
from kb.sources.inputs import input_files
from kb.sources.sequences import read_file
from reasoning import limits

XES = """<?xml version="1.0" encoding="UTF-8"?>
<log xes.version="1.0" xmlns="http://www.xes-standard.org/">
<global scope="event"><string key="concept:name" value="UNKNOWN"/></global>
<trace>
<event><string key="concept:name" value="Prüfen &amp; zahlen"/><string key="lifecycle:transition" value="start"/>
  <date key="time:timestamp" value="2024-03-04T09:00:00.000+01:00"/></event>
<event><string key="concept:name" value="Prüfen &amp; zahlen"/><string key="lifecycle:transition" value="complete"/>
  <string key="org:resource" value="desk 1"><string key="concept:name" value="nested"/></string>
  <date key="time:timestamp" value="2024-03-04T10:00:00.250+01:00"/></event>
<!-- at the same time -->
<event><string key="concept:name" value="Close"/><float key="org:resource" value="nan"/>
  <date key="time:timestamp" value="2024-03-04T09:00:00.250Z"/></event>
<int key="concept:name" value="17"/>
</trace>
<trace><string key="concept:name" value="empty"/></trace>
</log>
"""
CSV = """case,activity,time,Resource,lifecycle
17,Prüfen & zahlen,2024-03-04 08:00,,start
17,Prüfen & zahlen,2024-03-04 09:00:00.25,desk 1,complete
17,Close,2024-03-04 09:00:00.25,,
"""


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    (file,) = input_files(tmp_path / name, None, ReadOptions())
    return list(read_file(file, ReadOptions(**options)))


@pytest.mark.parametrize(
    "name, content",
    [
        ("a.xes", XES),
        ("a.XES.gz", gzip.compress(XES.encode())),
        ("plain.xes", XES.replace(' xmlns="http://www.xes-standard.org/"', "")),
        ("wide.xes", XES.replace("UTF-8", "UTF-16").encode("utf-16")),
        ("a.csv", CSV),
    ],
    ids=lambda value: value[:9] if isinstance(value, str) else "",
)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, name, content):
    [case] = read(tmp_path, name, content)
    assert (case.id, case.steps, case.resources) == ("17", ("Prüfen & zahlen", "Close"), ("desk 1", None))
    assert case.times == (1_709_542_800_250,) * 2
    assert case.phases == ((0, "Prüfen & zahlen", "2024-03-04", 1_709_539_200_000, None),)


def test_a_trace_with_no_times_keeps_its_order(tmp_path):
    [case] = read(tmp_path, "a.xes", XES.replace("time:timestamp", "other"))
    assert (case.steps, case.times) == (("Prüfen & zahlen", "Close"), (None, None))


def test_any_attribute_can_be_the_resource(tmp_path):
    content = XES.replace("org:resource", "org:group")
    assert read(tmp_path, "a.xes", content, resource_column="org:group")[0].resources == ("desk 1", None)
    with pytest.raises(InputError, match=r"a\.xes: has no column 'team'.*--resource-column"):
        read(tmp_path, "a.xes", content, resource_column="team")


FAULTS = {
    "not well-formed XES": XES[:-30],
    r"a\.xes:\d+: its case, activity or time is empty": XES.replace('<int key="concept:name" value="17"/>', ""),
    r"a\.xes:11: 'soon'": XES.replace("2024-03-04T09:00:00.250Z", "soon"),
    "in no trace": "<log><event/></log>",
    "holds no sequence": "<html/>",
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_named(tmp_path, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, "a.xes", FAULTS[cause])


def test_an_entity_cannot_read_another_file(tmp_path):
    (other := tmp_path / "other.xml").write_text('<string key="org:resource" value="from elsewhere"/>')
    content = XES.replace("<log ", f'<!DOCTYPE log [<!ENTITY other SYSTEM "{other.as_uri()}">]><log ')
    [case] = read(tmp_path, "a.xes", content.replace('<float key="org:resource" value="nan"/>', "&other;"))
    assert case.resources == ("desk 1", None)


@pytest.mark.parametrize("limit, cause", [("LINE_BYTES", "with no event"), ("FILE_BYTES", "unpacks to more")])
def test_the_limits_hold(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 100_000)
    with pytest.raises(InputError, match=cause):
        read(tmp_path, "a.xes.gz", gzip.compress(b"<log>" + b"<a/>" * 500_000 + b"</log>"))
