"""A second try for short sentences in which the parser found no main verb.

After a name that it has never seen, the model may read "Eta cut prices." as one noun phrase. With a pronoun standing
in for the name, it finds the verb.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kb.language.parser.segments import Tokenized

if TYPE_CHECKING:
    from kb.language.parser.pipelines import Annotation, Pipeline

LONGEST = 20  # words


def annotate_with_retry(pipeline: "Pipeline", segments: Sequence[Tokenized]) -> "list[Annotation]":
    annotations = pipeline.annotate(segments)
    headless = [index for index, annotation in enumerate(annotations) if _is_headless(annotation)]
    if not headless:
        return annotations
    stand_ins = [segments[i]._replace(words=[*pipeline.words["He"], *segments[i].words[1:]]) for i in headless]
    for index, retried in zip(headless, pipeline.annotate(stand_ins), strict=True):
        takes_object = any(dep == "dobj" and head == 1 for dep, head in zip(retried.deps, retried.heads, strict=True))
        if retried.deps[:2] == ["nsubj", "ROOT"] and retried.tags[1] in ("VBD", "VBZ") and takes_object:
            name = annotations[index].texts[0]
            retried.texts[0], retried.forms[0], retried.tags[0] = name, (name, "PROPN"), "NNP"
            annotations[index] = retried
    return annotations


def _is_headless(annotation: "Annotation") -> bool:
    texts, tags = annotation.texts, annotation.tags
    if not 2 < len(texts) <= LONGEST or tags[annotation.deps.index("ROOT")].startswith("V"):
        return False
    return texts[0][0].isupper() and texts[1].islower() and tags[0] in ("NNP", "NN", "JJ")
