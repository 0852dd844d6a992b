"""What the judge may know of a proposal. The fit keeps a feature with a sign from ever counting the other way."""

from typing import NamedTuple


class Feature(NamedTuple):
    sign: int  # 1 if more can only help, -1 if it can only harm, and else 0
    meaning: str


_TABLE = """
in_story            .  whether a story or the archive is asked
asks_who            .  whether it asks who
asks_where          .  whether it asks where
asks_when           .  whether it asks when
asks_why            .  whether it asks why or how
asks_number         .  whether it asks for a number
asks_whether        .  whether it asks yes or no
asks_kind           .  whether it names the kind of answer
asks_list           .  whether it asks for several
asks_past           .  whether it asks about the past
asks_present        .  whether it asks how things stand now
asks_state          .  whether its verb is "be" or "have"
asks_negative       .  whether it asks what did not happen
question_words      .  the length of the question
question_names      .  the number of names in the question
found               .  the number of sentences that bear on the question
figures             .  how many of the best sentences hold numbers
best_cover          +  how much of the question the best sentence covers
unseen              -  how much of the question is nowhere in what was found

by_events           .  whether an event proposed it
by_world            .  whether the world model proposed it
by_words            .  whether the words of a sentence proposed it
by_reader           .  whether the reader proposed it
graph_agrees        +  whether the graph gives this answer
graph_differs       -  whether the graph gives another answer
documents           +  the number of documents that give it
strength            +  the reader's and the reranker's scores for it together
lead                +  its lead over other answers
allied_margin       +  how sure the reader is of its best spelling
allied_share        +  the reader's share for all its spellings
allied_windows      +  the number of passages in which the reader finds it
windows_read        .  the number of passages that had to be read
best_margin         .  how sure the reader is of any answer
best_relevance      .  how relevant the best passage is

sentence_share      +  how likely its sentence is to hold the answer
cover               +  how much of the question its sentence covers
near_cover          +  how much of the question its sentence and the context cover
near_names          +  whether the question's names are in or before its sentence
near_words          +  whether the question's nouns are in or before its sentence
near_numbers        +  whether the question's numbers and dates are in or before its sentence
near_headless       -  whether the question's subject or object is missing
verb                +  whether its sentence has the question's verb
near_verb           +  whether the question's verb is in or before its sentence
focus               +  whether its sentence names the kind of answer
document_cover      +  how much of the question its document covers
missing_name        -  whether its document lacks a name in the question
missing_place       -  whether its document lacks a place in the question
title               .  whether it is from a title
age                 -  how much older its report is than others that were found
later_reports       .  how much of what was found is from later reports
lacking             -  the weightiest word of the question that its sentence and the context lack
lacking_words       -  the number of the question's words that its sentence lacks
untensed            -  whether the question's verb is there, but not in the past as was asked
later_mentions      -  how often the story returns to the subject afterwards
pronouns            .  whether its sentence has pronouns
sentence_words      .  the length of its sentence

margin              +  how sure the reader is of it
share               +  the reader's share for this spelling
behind              -  how far it trails the reader's first choice
relevance           +  how relevant the reranker finds its passage
relevance_behind    -  how far its passage trails the most relevant
window              -  how late its passage was read
off_anchor          .  whether it is beside the sentence that was ranked

words               .  its length
echo                -  how much it repeats the question
own_name            -  whether it is a name from the question
right_kind          +  whether it is the kind of thing asked for
is_a_focus          +  whether WordNet makes it a kind of what is asked for
capitals            .  how much of it is a name
numeric             .  whether it holds a number
clause              .  whether it is a clause
verbal              .  whether it holds a verb in the past
placed              +  whether it follows a word such as "in" or "to"
conjoined           .  whether it joins several things
focus_beside        +  whether the kind of answer is named beside it
preposition         +  whether it follows the question's preposition
comparison          -  whether it is a figure given for comparison
percent             .  whether it is a percentage
resolved            .  whether it is the name behind a pronoun or description
mentions            +  how often the best sentences mention it
in_titles           +  how many titles mention it

exact               +  whether an event fits the question in every part
filled              +  whether the question's parties are in their roles
taken               -  whether someone else is in the role of one of them
crossed             -  whether the roles are the other way round
filler              +  whether it is in the role asked for
other_filler        -  whether something else is in the role asked for
misplaced           -  whether it has another role in the event
other_verb          -  whether the same parties are linked by another verb
opposite            -  whether the sentence has the opposite verb
untimely            -  whether the event is outside the period asked for
unhappened          -  whether the event asked about is only planned, possible or denied
only_mooted         -  whether its sentence lacks the question's verb, and tells of a plan or a denial
not_fact            -  whether its event is only planned, possible or denied
refuted             -  whether its event is negated or denied
denial_words        -  whether its sentence denies something
hedged_before       -  whether a word such as "may", "if" or "denied" comes before it
hedge_words         -  whether its sentence has a word such as "may", "either" or "thinks"
prospect_words      -  whether its sentence speaks of a plan or an offer
labelled            .  whether it is given as a plan or as disputed
items               .  the number of items in the answer
reports             +  the number of sentences whose events give it
report_date         .  whether it is the date of the report
says_no             .  whether the answer is no

world_place         .  whether the world model is asked for a place
world_having        .  whether the world model is asked who has what
world_count         .  whether the world model is asked to count
world_relation      .  whether the world model is asked for a relation or a quality
world_event         .  whether the world model is asked about an event
world_silent        .  whether the world model has no answer
path_length         .  the number of sentences on its path
path_cover          +  how much of the question its path covers
path_words          -  the length of the longest sentence on its path
"""

FEATURES = {
    name: Feature({"+": 1, "-": -1, ".": 0}[sign], meaning)
    for name, sign, meaning in (line.split(maxsplit=2) for line in _TABLE.splitlines() if line)
}
