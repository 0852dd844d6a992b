"""Who a pronoun stands for. The recent mentions are kept in the world's focus, and so last from one tell to the next."""

from collections.abc import Callable, Collection, Sequence

from kb.language.stories.things import ANIMAL, DEFINITE, KIND, NAMED, PERSON, PLURAL, RULE, is_animate, is_place
from reasoning.world.model import World

SUBJECT, OBJECT, OTHER = 1.0, 0.5, 0.0  # how prominent a mention is
_KEPT = 16  # mentions
_SPEAKERS = {"i": "the narrator", "we": "we", "you": "you"}

Preference = Callable[[str], float]


def mention(world: World, keys: Sequence[str], prominence: float) -> None:
    """Note a mention of one thing, or of several together."""
    recent = world.focus.setdefault("recent", [])
    recent.append([list(keys), world.sentence, prominence])
    if len(recent) > _KEPT:
        del recent[0]


def antecedents(
    world: World, pronoun: str, *, subject: bool, besides: Collection[str] = (), prefer: Preference | None = None
) -> list[str]:
    """What `pronoun` stands for: nothing in `besides`, and by choice what `prefer` scores highly."""
    if pronoun in _SPEAKERS:
        return [pronoun]
    best: tuple[float, list[str]] = (-99, [])
    recent = world.focus.get("recent", ())
    for at, (keys, sentence, prominence) in enumerate(recent):
        fit = _fit(world, pronoun, keys, subject) if not any(key in besides for key in keys) else None
        if fit is not None:
            salience = prominence if pronoun != "it" or subject else min(prominence, OBJECT)
            score = fit + salience - 1.2 * min(world.sentence - sentence, 3 + (world.sentence - sentence) / 9) + at / 100
            best = max(best, (score + (prefer(keys[0]) if prefer else 0), keys))
    if pronoun == "they" and (not best[1] or (subject and not is_animate(world, best[1][0]) and prefer and prefer(best[1][0]) < 0)):
        people = [keys[0] for keys, at, _ in recent if at >= world.sentence - 2 and is_animate(world, keys[0]) and keys[0] not in besides]
        if len(set(people)) > 1:
            return list(dict.fromkeys(people))
    if pronoun == "they" and not best[1]:
        others = [keys[0] for keys, at, _ in recent if at >= world.sentence - 1 and keys[0] not in besides and not is_place(world, keys[0])]
        return list(dict.fromkeys(others)) if len(set(others)) > 1 else []
    return best[1]


def group_of(world: World, size: int) -> list[str]:
    """ "All three": the last group of that size, or else that many of the latest subjects and their like."""
    recent = [keys for keys, _, _ in reversed(world.focus.get("recent", ()))]
    if group := next((keys for keys in recent if len(keys) == size), None):
        return group
    subjects = [keys[0] for keys, _, prominence in reversed(world.focus.get("recent", ())) if prominence == SUBJECT]
    alike = [keys[0] for keys in recent if subjects and is_animate(world, keys[0]) == is_animate(world, subjects[0]) and not is_place(world, keys[0])]
    found = list(dict.fromkeys([*subjects, *alike]))
    return found[:size] if len(found) >= size else []


def introduce_speaker(world: World, pronoun: str) -> None:
    if pronoun in _SPEAKERS:
        world.introduce(pronoun, _SPEAKERS[pronoun], frozenset({PERSON, "speaker"}))


def _fit(world: World, pronoun: str, keys: Sequence[str], subject: bool) -> float | None:
    tags = world.tags(keys[0])
    animate = is_animate(world, keys[0])
    if "speaker" in tags:
        return None
    if pronoun == "they":
        if len(keys) == 1 and not tags & {PLURAL, "group", RULE}:
            return None
        return 0.8 * (animate == subject) + 0.3 * (len(keys) > 1) - is_place(world, keys[0])
    if len(keys) > 1 or (PLURAL in tags and not (pronoun == "it" and KIND in tags and "counted singly" in tags)):
        return None
    if pronoun == "it":
        if animate:
            return -1.0 if ANIMAL in tags and NAMED not in tags else -3.0 if PERSON not in tags and not tags & {"he", "she"} else None
        return 0.5 * ("physical" in tags) - 1.2 * is_place(world, keys[0])
    if not animate or ("she" if pronoun == "he" else "he") in tags:
        return None if not animate or NAMED not in tags or "gender guessed" not in tags else -3.0
    if pronoun in tags:
        return 0.3 if "gender guessed" in tags else 1.1
    if "maybe common" in tags and PERSON not in tags and not world.toward(keys[0], "subject"):
        return -2.0  # "Power was restored"
    likely = world.name(keys[0]).endswith(("a", "ie", "ine", "elle", "ette")) == (pronoun == "she")
    return -0.4 - 1.2 * (ANIMAL in tags and DEFINITE not in tags) if NAMED not in tags else 0.1 if likely else -0.7 if pronoun == "he" else -0.1
