"""`kb eval babi`: the DANI paper's experiments."""

from collections.abc import Sequence
from pathlib import Path

from kb.evaluation.babi_tasks import find_tasks
from kb.results import Report
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.similarity import measure_named


def evaluate_babi(
    ws: Workspace,
    path: str | Path,
    *,
    stored: bool = False,
    learn: bool = False,
    paper: bool = False,
    task: Sequence[int] | None = None,
    language: str = "en",
    stories: Sequence[int] | None = None,
    scramble: bool = False,
    noise: float = 0.0,
    measure: str = "jaccard",
    seed: int = 0,
) -> Report:
    """Score the English reader on each task's test file; or, with `learn`, a reader learned from its training file.

    `language` is the folder to use when `path` holds several. `stories` are the sizes of training set to try.
    `scramble` replaces every word by a random string, and `noise` is the share of training
    answers that are made wrong.
    """
    similarity = measure_named(measure)
    if not learn and (paper or stories or scramble or noise):
        raise InputError("--paper, --stories, --scramble and --noise are for learned readers. Add --learn.")
    if learn and stored:
        raise InputError("--stored is for the English reader. To store a learned reader, use `kb learn`.")
    if learn and not paper and measure != "jaccard":
        raise InputError("--measure is for the paper's method. Add --paper.")
    if not 0 <= noise <= 1 or min(stories or [1]) < 1:
        raise InputError("--noise is a share from 0 to 1, and --stories a number from 1 up.")
    tasks = find_tasks(path, language, task or ())
    if not learn:
        from kb.evaluation.babi_english import score_english

        return score_english(ws, tasks, stored)
    from kb.evaluation.babi_learned import Conditions, score_learner, score_paper

    conditions = Conditions(tuple(stories or ()), scramble, noise, seed)
    return score_paper(ws, tasks, conditions, similarity) if paper else score_learner(ws, tasks, conditions)
