import pytest

from kb import Reporter
from kb.language.lexicon.wordnet import WordNet
from kb.language.questions.grammar import Grammar
from kb.sources.resources import open_corpus

# The question | its kind | the gap | the subject | the verb | the object | the tense
CASES = """
Who bought Bolt? | who | subject | | buy | Bolt | past
Who Bought Bolt? | who | subject | | buy | bolt | past
What did Acme buy? | what | object | Acme | buy | | past
Acme bought what? | what | object | Acme | buy | | past
Who was Bolt bought by? | who | subject | | buy | Bolt | past
What was found in the tea? | what | object | | find | | past
Who will buy First Bank? | who | subject | | buy | First Bank | open
Who is trying to take over Bolt? | who | subject | | take over | Bolt | open
What did Acme's board decide to omit? | what | object | Acme 's board | omit | | open
What did Acme manage to sell? | what | object | Acme | sell | | past
To whom did Acme sell its mill? | who | to | Acme | sell | its mill | past
What did Acme cut its rates to from 11 percent? | what | to | Acme | cut | its rates | past
Which meat processors asked the government for help? | what | subject | | ask | the government | past
Which restaurant chain did McDonald's buy? | what | object | McDonald 's | buy | | past
How many state-owned firms will Peru sell? | count | object | Peru | sell | | open
How much did industrial output grow in March? | amount | object | industrial output | grow | | past
What did Malaysia re-impose on rubber? | what | object | Malaysia | impose | | past
When does the strike end? | when | | the strike | end | | present
In what year did Acme close? | when | in | Acme | close | | past
Who has 5% of Bolt? | who | subject | | have | 5 % of Bolt | present
Who's Acme's CEO? | who | subject | | be | Acme 's CEO | present
Who is the head of the firm owned by Acme? | who | subject | | be | the head of the firm owned | present
Is John Smith Acme's chairman? | yesno | | John Smith | be | Acme 's chairman | present
Was Bolt bought by Acme? | yesno | | Acme | buy | Bolt | past
Won't Acme buy Bolt? | yesno | | Acme | buy | Bolt | open
List the firms that Acme bought | what | object | Acme | buy | | past
Has Bolt been sold? | yesno | | | sell | Bolt | past
Will the mill be closed? | yesno | | | close | the mill | open
Which mill will soon be sold? | what | object | | sell | | open
Where was Lee when Acme fired him? | where | | Lee | be | | past
What is Acme going to buy? | what | object | Acme | buy | | open
What did Acme vow to sell? | what | object | Acme | sell | | open
Who's got the mill? | who | subject | | get | the mill | past
Acme and Bolt | | | | | | open
"""


@pytest.fixture(scope="module")
def grammar():
    return Grammar(WordNet(open_corpus("wordnet", Reporter())))


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_question_is_a_clause_with_a_gap(grammar, case):
    text, *expected = (part.strip() for part in case.split("|"))
    question = grammar.parse(text)
    subject, object_ = (" ".join(word.text for word in phrase) for phrase in (question.subject, question.object))
    assert [question.kind or "", question.gap or "", subject, question.verb or "", object_, question.tense] == expected


@pytest.mark.parametrize(
    ("text", "negated"),
    [("Who didn't buy Bolt?", True), ("What did Acme fail to buy?", True), ("Didn't Acme buy Bolt?", False)],
)
def test_negation(grammar, text, negated):
    assert grammar.parse(text).negated is negated


@pytest.mark.parametrize(
    ("text", "noun", "plural"),
    [
        ("Which gas field did Acme sell?", "field", False),
        ("Which cosmetics company took over Bolt?", "company", False),
        ("Which gas fields did Acme sell?", "fields", True),
        ("Which zoos received resurrected tigers?", "zoos", True),
        ("Which oil producers outside OPEC cut output?", "producers", True),
    ],
)
def test_the_noun_that_is_asked_for(grammar, text, noun, plural):
    question = grammar.parse(text)
    assert (question.wanted.text, question.plural) == (noun, plural)
