"""Two sentences that the parser read as one, since the first ends in a letter or in "U.S."."""

from typing import TYPE_CHECKING

from kb.language.lexicon.words import SPEECH_VERBS, wordset
from kb.language.parser.tokens import FINITE_TAGS

if TYPE_CHECKING:
    from kb.language.parser.pipelines import Annotation

_TAKING_CLAUSES = SPEECH_VERBS | wordset(
    "show find mean know see hear learn expect hope fear feel agree rule decide be"
)


def second_start(annotation: "Annotation") -> int | None:
    """The offset of a name after such a stop, when its verb hangs on the main verb with nothing to link them."""
    _, starts, forms, tags, deps, heads, openings = annotation
    for opening in openings:
        verb = next((at for at in range(opening, len(tags)) if not tags[at].startswith("NN")), opening)
        main = heads[verb]
        if verb == opening or tags[verb] != "VBD" or main >= opening or deps[main] != "ROOT":
            continue
        linked = any(
            dep in ("mark", "cc") or tag[0] in "W," for dep, tag in zip(deps[main:verb], tags[main:verb], strict=True)
        )
        if tags[main] in FINITE_TAGS and forms[main][0] not in _TAKING_CLAUSES and not linked:
            return starts[opening]
    return None
