"""The verb of a short clause: as its sentence words it where that shows its status, and else made from its lemma."""

import re
from typing import Literal, NamedTuple

from graph.search import Statement
from kb.language.clauses.implications import MODIFIERS, OVER_VERB, Effect
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.lexicon.inflection import Inflector
from reasoning.gathering.occurrences import Stage

# An aside is a noun, a participle, a subordinate clause or a past perfect.
Presentation = Literal["past", "present", "ongoing", "aside"]

_REACH = 90  # characters before a verb that may belong to it
_WORD = re.compile(r"n't|'\w+|\w+(?=n't)|[\w-]+|[^\w\s]")
_SPELLED = {"n't": "not", "wo": "will", "ca": "can", "'ll": "will", "'d": "would", "'ve": "have", "'re": "are"}
_SPELLED |= {"'m": "am", "'s": "is", "cannot": "can not"}
_GET = w.wordset("get gets got getting")
_UNTENSED = w.wordset("be been being having")
_HEDGING = w.wordset("not never no longer nearly almost about perhaps") | {a for a in MODIFIERS if a.endswith("ly")}
_EFFECTS: dict[str, Effect] = {
    **dict.fromkeys(w.MODALS, "possible"),
    **dict.fromkeys(("will", "shall", "would", "going"), "planned"),
    **dict.fromkeys(("not", "never", "no"), "false"),
}
_SINGULAR = {"have": "has", "are": "is", "am": "is", "were": "was", "do": "does"}


class WrittenVerb(NamedTuple):
    """What a sentence has up to and including a verb."""

    words: tuple[str, ...]  # in lower case, without idle adverbs
    effects: frozenset[Effect]  # what they imply
    governed: bool  # by another verb: "plans to buy"
    passive: bool
    form: Presentation
    tensed: bool
    start: int  # in the sentence
    end: int


def read_group(statement: Statement, verbs: Inflector) -> WrittenVerb:
    text, start = statement.passage.text.replace("’", "'"), statement.start
    written = "".join(_WORD.findall(text[start : start + _REACH])[:1]).lower()
    found = list(_WORD.finditer(text, max(start - _REACH, 0), start))
    before = [word[0] for word in found]
    words, effects, governed = [_SPELLED.get(written, written)], set(), False
    while before and not statement.nominal:
        word = _SPELLED.get(before[-1], before[-1])
        if before[-1] == "'s" and governed and not words[0].endswith(("ed", "ing", "set")):  # "Ann's bid to"
            break
        if before[-1] == "'s" and verbs.is_past(words[0]):
            word = "has" if words[0] == "been" or statement.filling("subject") else "is"
        if effect := _governs(word, words[0], verbs):
            effects.add(effect)
            governed = True
        elif not _may_precede(word, words[0]):
            if not _is_adverb(word):
                break
            before.pop()
            continue
        else:
            effects.update(_EFFECTS.get(part) or MODIFIERS.get(part, "true") for part in word.split())
        words[:0] = word.split()
        before.pop()
    first = next((word for word in words if word not in _HEDGING), words[-1])
    tensed = not (statement.nominal or first in _UNTENSED or first in ("to", "of") or first.endswith("ing"))
    if (
        governed and words[0] not in w.AUXILIARIES and (words[0].endswith("s") or before[-1:] == ["'s"])
    ):  # "its efforts to"
        last = tuple(word for word in before[-1:] if word != "'s" and word.lower() not in w.POSSESSIVES)
        tensed = any(each.mention.endswith(last) for each in statement.filling("subject"))
    helpers = [word for word in words[:-1] if word not in _HEDGING]
    passive = bool(helpers) and helpers[-1] in w.BE | _GET and not written.endswith("ing")
    aside = not tensed or first == "had" or (before and before[-1] in w.RELATIVES - {"that"})
    past = first in w.MODALS or first in ("was", "were", "has", "have") or (first != "is" and verbs.is_past(first))
    present: Presentation = "ongoing" if written.endswith("ing") or "being" in words else "present"
    form: Presentation = "aside" if aside else "past" if past or (governed and effects != {"true"}) else present
    ends = found[len(before)].start() if len(before) < len(found) else start, start + len(written)
    return WrittenVerb(tuple(words), frozenset(effects - {"true"}), governed, passive, form, tensed, *ends)


def _governs(word: str, following: str, verbs: Inflector) -> Effect | None:
    """As "plans" does "to buy", "denied" does "buying", and "accused" does "of buying"."""
    if not (following in ("to", "of") or following.endswith("ing")) or word in w.AUXILIARIES or not word.islower():
        return None
    if word == "going" and following == "to":
        return "planned"
    inflected = verbs.is_past(word) or word.endswith(("s", "ing")) or word in ("set", "due", "unable")
    effect = next((OVER_VERB[lemma] for lemma in verbs.lemmas(word) if lemma in OVER_VERB), None)
    return effect if inflected else None


def _may_precede(word: str, following: str) -> bool:
    if word == "of":
        return following.endswith("ing")
    return word in w.AUXILIARIES or word in _HEDGING or word in ("to", "can not") or word in _GET


def _is_adverb(word: str) -> bool:
    return word.islower() and (word in w.ADVERBS or word in ("since", "both", "all") or word.endswith("ly"))


def worded(
    group: WrittenVerb, statement: Statement, status: Stage, verbs: Inflector, *, passive: bool, plural: bool
) -> str:
    """The group for a subject in the third person. `statement.negated` is whether it must say "not"."""
    verb = statement.verb.partition(" ")[0]
    if group.tensed and group.passive == passive and _shows(group, statement, status):
        words = ["will" if word == "would" and status != "possible" else word for word in group.words]
        lasting = group.form in ("present", "ongoing") or words[-1].endswith("ing") or statement.filling("since")
        if status != "done" or group.governed or lasting:
            return " ".join([words[0] if plural else _SINGULAR.get(words[0], words[0]), *words[1:]])
    is_, was, plans = ("are", "were", "plan") if plural else ("is", "was", "plans")
    if verb == "be" and status == "done":
        return was if group.tensed else is_
    as_written = not statement.nominal and verbs.is_past(group.words[-1])
    participle = group.words[-1] if as_written and passive else verbs.participle(verb)
    simple = as_written and (group.words[-1].endswith("ed") or (len(group.words) == 1 and group.tensed))
    past = group.words[-1] if simple else was if verb == "be" else verbs.past(verb)
    intends = plans if senses.PROSPECT.search(statement.passage.text, 0, statement.start) else is_
    active, passively = {
        "done": (past, f"{was} {participle}"),
        "planned": (f"{intends} to {verb}", f"{is_} to be {participle}"),
        "possible": (f"may {verb}", f"may be {participle}"),
        "disputed": (f"reportedly {past}", f"{was} reportedly {participle}"),
        "denied": (f"{was} not" if verb == "be" else f"did not {verb}", f"{was} not {participle}"),
        "called off": (f"no longer {plans} to {verb}", f"{is_} no longer to be {participle}"),
    }[status]
    if status == "possible" and group.form == "past" and group.effects.isdisjoint(("planned", "possible")):
        active, passively = f"may have {verbs.participle(verb)}", f"may have been {participle}"
    if status == "denied" and statement.modality in ("planned", "possible", "conditional"):
        modal = "will" if statement.modality == "planned" else "may"
        active, passively = f"{modal} not {verb}", f"{modal} not be {participle}"
    return passively if passive else active


def _shows(group: WrittenVerb, statement: Statement, status: Stage) -> bool:
    """Whether the words say as much as the whole sentence does of whether it happened."""
    if status == "done":
        return not group.effects
    if status == "denied":
        doubted = statement.modality in ("possible", "conditional", "disputed")
        return not group.effects.isdisjoint(("false", "denied")) and not (doubted and len(group.effects) < 2)
    under_way = status == "planned" and group.form == "ongoing" and not group.effects
    return under_way or (status in group.effects and "false" not in group.effects)
