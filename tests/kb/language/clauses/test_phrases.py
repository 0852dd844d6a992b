from kb.language.clauses.phrases import phrase


def test_a_phrase_keeps_its_of_part_but_no_clause(tree):
    sentence = tree("the/DT/det/2 old/JJ/amod/2 mill/NN/ROOT/2 of/IN/prep/2 Leeds/NNP/pobj/3 burn/VBN/acl/2")
    assert sentence.span(*phrase(sentence.root)) == "the old mill of Leeds"
