SEQUENCES = {"a": ["open", "check", "close"], "b": ["open", "close"]}


def test_the_same_input_adds_nothing_in_any_order(kb, remember, stored):
    assert remember(SEQUENCES).added == 2
    first = stored()
    report = remember(dict(reversed(SEQUENCES.items())))
    assert (report.added, report.unchanged, stored()) == (0, 2, first)
    kb.forget(source="errands")
    assert stored() == []
    remember({"b": SEQUENCES["b"]})
    remember({"a": SEQUENCES["a"]})
    assert stored() == first


def test_a_changed_sequence_is_replaced_only_when_asked(kb, remember):
    def steps():
        return [row["s.name"] for row in kb.cypher("MATCH (s:Step) RETURN s.name ORDER BY s.position")]

    remember({"a": ["open", "close"]})
    assert (remember({"a": ["open", "reject"]}).changed, steps()) == (1, ["open", "close"])
    assert (remember({"a": ["open", "reject"]}, replace=True).replaced, steps()) == (1, ["open", "reject"])


def test_equal_rows_without_ids_are_separate_cases(kb, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("wash,rinse,dry\n" * 3)
    assert [kb.ingest_sequences(path).added for _ in range(2)] == [3, 0]


def test_forgetting_leaves_no_vector_or_parameter(errands):
    errands.predict("order food")
    assert errands.cypher("MATCH (n:Cache) RETURN n LIMIT 1")
    errands.forget(source="errands")
    assert errands.cypher("MATCH (n:Cache|Step|Sequence) RETURN n") == []
