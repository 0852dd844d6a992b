"""What M says, in sentences for a person."""

from collections.abc import Iterable, Iterator

from reasoning.attributes import NULL, Association, Attribute
from reasoning.learning.meanings import NOTHING, PREVIOUS, UNSETTLED, parse_meaning, shown
from reasoning.learning.reader import NAME, NO_CHANGE, QUESTION, RESULT, STATEMENT, choices
from reasoning.learning.words import phrase


def conclusions(attributes: Iterable[Attribute], associations: Iterable[Association]) -> Iterator[str]:
    """Each template's meaning, the names that are one thing, and the answers that are written unlike their results."""
    chosen = choices(associations)
    held = sorted((chosen.get(attribute, NULL).name, attribute) for attribute in attributes)
    for kind in (STATEMENT, QUESTION, NAME, RESULT):
        for choice, attribute in held:
            if attribute.kind == kind and (line := _conclusion(attribute, choice, chosen.get(attribute, NULL) == NULL)):
                yield line


def _conclusion(attribute: Attribute, choice: str, unknown: bool) -> str | None:
    kind, name = attribute
    if kind in (STATEMENT, QUESTION):
        if meaning := parse_meaning(choice):
            return f'"{name}{"?" * (kind == QUESTION)}" {meaning.gloss()}'
        if kind == QUESTION:
            return f'"{name}?" is explained no better than chance, and gets "unknown"'
        return f'"{name}" ' + ("changes nothing that was asked about" if choice == NO_CHANGE else "is not understood")
    if unknown:
        return None
    if kind == NAME:
        return f'"{name}" stands for the last subject' if choice == PREVIOUS else f'"{name}" is a form of "{choice}"'
    scope, _, value = name.partition(": ")
    symbol = shown(value.strip("<>")) if value.startswith("<") else value
    what = {UNSETTLED: "what the story leaves open", NOTHING: "an empty list"}.get(value, symbol)
    return None if phrase(choice) == symbol else f'{what}, as a result of {scope}, is answered "{choice}"'
