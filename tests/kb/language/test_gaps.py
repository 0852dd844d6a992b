import pytest

from kb.language.questions.gaps import read_form
from kb.language.questions.summaries import read_summary
from kb.workflows.ask.tools import Tools

GAPS = {
    "Who bought what from whom for how much?": "subject object from for",
    "Who beat whom, when and where?": "subject object when where",
    "Which firm was bought by whom?": "object subject",
    "Which countries sent what weapons to Ukraine?": "subject object",
    "Who took over what?": "subject object",
    "Who died of what at what age?": "subject of at",
    "Who sued the firm which bought Bolt?": "subject",
}
CLAIMS = {
    "Which banks cut their prime rate?": "X cut its prime rate.",
    "Which firms were fined by regulators?": "X was fined by regulators.",
    "What did Acme take over in March?": "Acme did take over X in March.",
    "To whom has Acme lent oil?": "Acme has lent oil to X.",
    "Whom did Acme work with on the mill?": "Acme did work with X on the mill.",
    "Where did the army attack?": "the army did attack in X.",
}
ALTERNATIVES = {
    "Which firms omitted or suspended a dividend?": ["X omitted a dividend.", "X suspended a dividend."],
    "Who had a fire or an explosion at its site?": ["X had a fire at its site.", "X had an explosion at its site."],
    "Who left Peru or the Soviet Union?": ["X left Peru.", "X left the Soviet Union."],
    "Who sold a mill or closed it?": ["X sold a mill.", "X closed it."],
    "Who sold a mill?": ["X sold a mill."],
}
DEEDS_OR_PLANS = {
    "Which firms spun off a unit or decided to?": "spin off",
    "Which firms changed their name or said they would?": "change",
    "What did Acme sell or agree to sell?": "sell",
    "Who carried out or approved a split?": "carry out",
}
SUMMARIES = {
    "How many times did Acme strike?": ("times", "When did Acme strike?", "", 0),
    "How many banks failed?": ("count", "Which banks failed?", "", 0),
    "How much did Acme pay altogether?": ("total", "How much did Acme pay?", "", 0),
    "Who offered the lowest price per share for Bolt?": (
        "least",
        "Who offered a price per share for Bolt?",
        "price per share",
        5,
    ),
    "What is the largest city in Peru?": None,
    "Who hired at least ten people?": None,
}


@pytest.fixture
def grammar(ws):
    return ws.keep(Tools).grammar


@pytest.mark.parametrize(("question", "roles"), GAPS.items())
def test_gaps_come_in_the_order_asked(grammar, question, roles):
    assert [gap.role for gap in read_form(question, grammar).gaps] == roles.split()


@pytest.mark.parametrize(("question", "claim"), CLAIMS.items())
def test_an_item_makes_the_question_a_statement(grammar, question, claim):
    assert read_form(question, grammar).claim("X") == claim


@pytest.mark.parametrize(("question", "summary"), SUMMARIES.items())
def test_a_summary_is_put_as_a_list(grammar, question, summary):
    assert read_summary(grammar.parse(question)) == summary


@pytest.mark.parametrize(("question", "claims"), ALTERNATIVES.items())
def test_either_side_of_an_or_makes_an_answer(grammar, question, claims):
    assert read_form(question, grammar).claims("X") == claims


@pytest.mark.parametrize(("question", "verb"), DEEDS_OR_PLANS.items())
def test_a_question_may_ask_for_plans_too(grammar, question, verb):
    read = grammar.parse(question)
    assert (read.verb, read.tense) == (verb, "open") and read.gap in ("subject", "object")
