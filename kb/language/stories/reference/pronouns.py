"""Recent mentions, and which of them a pronoun stands for.

They are kept in the world's focus, and so last from one tell to the next.
"""

from collections.abc import Callable, Collection, Sequence

from kb.language.lexicon.genders import gender_of_name
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.tags import is_animate, is_place
from reasoning.world.model import AT, World

SUBJECT, OBJECT, RECEIVER, OTHER = 1.0, 0.5, 0.4, 0.0  # how prominent a mention is
SPEAKERS = {"i": "the narrator", "we": "we", "you": "you"}

_KEPT = 20  # mentions
_PER_SENTENCE = 1.2  # what a mention's score loses with each of the first three sentences after it

Preference = Callable[[str], float]


def mention(world: World, keys: Sequence[str], prominence: float) -> None:
    """Note a mention of one thing, or of several together."""
    mentions = world.focus.setdefault("recent", [])
    mentions.append([list(keys), world.sentence, prominence])
    if len(mentions) > _KEPT:
        del mentions[0]


def groups(world: World) -> list[list[str]]:
    """The things of each recent mention, latest first."""
    return [keys for keys, _, _ in reversed(world.focus.get("recent", ()))]


def recent(world: World, back: int | None = None, prominence: float = OTHER) -> list[str]:
    """Things lately mentioned, latest first: in this sentence and `back` before it, and at least so prominently."""
    mentions = reversed(world.focus.get("recent", ()))
    first = 0 if back is None else world.sentence - back
    return list(dict.fromkeys(keys[0] for keys, at, rank in mentions if at >= first and rank >= prominence))


def antecedents(
    world: World, pronoun: str, *, subject: bool, besides: Collection[str] = (), prefer: Preference = lambda key: 0
) -> list[str]:
    """What `pronoun` stands for: nothing in `besides`, and by choice what `prefer` scores highly."""
    if pronoun in SPEAKERS:
        return [pronoun]
    scored = []
    for at, (keys, sentence, prominence) in enumerate(world.focus.get("recent", ())):
        fit = None if any(key in besides for key in keys) else _fit(world, pronoun, keys, subject)
        if fit is not None:
            age = world.sentence - sentence
            salience = min(prominence, OBJECT) if pronoun == "it" and not subject else prominence
            salience -= _PER_SENTENCE * min(age, 3 + age / 9)
            scored.append((fit + salience + prefer(keys[0]) + at / 100, keys))
    best = max(scored)[1] if scored else []
    if pronoun != "they" or (best and (not subject or is_animate(world, best[0]) or prefer(best[0]) >= 0)):
        return best
    people = [key for key in recent(world, 2) if is_animate(world, key) and key not in besides]
    others = [key for key in recent(world, 1) if not is_place(world, key) and key not in besides]
    if len(people) > 1:
        return people[::-1]
    return best or (others[::-1] if len(others) > 1 else [])


def _fit(world: World, pronoun: str, keys: Sequence[str], subject: bool) -> float | None:
    """How well a mention agrees with a pronoun; None if it cannot."""
    key, tags = keys[0], world.tags(keys[0])
    if t.SPEAKER in tags:
        return None
    if pronoun == "they":
        people = t.GROUP in tags and not world.toward(key, AT)  # not the office that someone went to
        if len(keys) == 1 and not (people or tags & {t.PLURAL, t.SEVERAL, t.RULE}):
            return None
        return 0.8 * (is_animate(world, key) == subject) + 0.3 * (len(keys) > 1) - is_place(world, key)
    if len(keys) > 1 or (t.PLURAL in tags and not (pronoun == "it" and t.SINGLY in tags)):
        return None
    if not is_animate(world, key):
        return 0.5 * (t.PHYSICAL in tags) - 1.2 * t.is_site(world, key) if pronoun == "it" else None
    if pronoun != "it":
        return _fit_gender(world, pronoun, key)
    if t.ANIMAL in tags and t.NAMED not in tags:
        return 0.0 if t.DEFINITE in tags else -1.0
    return None if tags & {t.PERSON, t.HE, t.SHE} else -3.0


def _fit_gender(world: World, pronoun: str, key: str) -> float | None:
    tags = world.tags(key)
    guessed = t.GUESSED_GENDER in tags
    if pronoun in tags:
        return 0.3 if guessed else 1.1
    if tags & t.GENDERS:
        return -3.0 if guessed and t.NAMED in tags else None
    if t.NAMED not in tags:
        return -1.6 if t.ANIMAL in tags and t.DEFINITE not in tags else -0.4
    usual = gender_of_name(world.name(key).lower().partition(" ")[0])
    if usual is None:
        return 0.0
    if (usual == "female") == (pronoun == t.SHE):
        return 0.3
    return -0.7 if key in recent(world, 1, SUBJECT) else -3.0  # anyone may bear any name
