"""spaCy's console logger, with columns for the coherence task, and an undiluted score."""

import sys
from collections.abc import Callable
from typing import IO, Any

from spacy.language import Language

from ..groups import SEGMENTS, coherence_key, coherence_keys


def make_logger() -> Callable[..., tuple[Callable, Callable]]:
    return _start


def overall_score(scores: dict[str, Any], weights: dict[str, float | None]) -> float | None:
    """The weighted mean of the scores that exist. spaCy's counts a task with no dev data as 0."""
    known = {key: w for key, w in weights.items() if w and scores.get(key) is not None}
    total = sum(known.values())
    return sum(scores[key] * w for key, w in known.items()) / total if total else None


def _start(
    nlp: Language, stdout: IO = sys.stdout, stderr: IO = sys.stderr
) -> tuple[Callable, Callable]:
    losses, contests = {}, []
    for name, pipe in nlp.pipeline:
        if getattr(pipe, "is_trainable", False):
            losses[name] = f"loss {name}"
            if (scale := getattr(pipe, "rate_scale", 1)) != 1:
                print(
                    f"{name} is pretrained: it learns at {scale} of the config's rate.", file=stdout
                )
            if getattr(pipe, "task", None) == SEGMENTS:
                losses[coherence_key(name)] = "loss coherence"
                contests.append(coherence_keys(name)[1:])
    weights = nlp.config["training"]["score_weights"]
    scores = [key for key, weight in weights.items() if weight is not None]
    header = ["epoch", "  step", "seconds", *losses.values(), *["true wins"] * len(contests)]
    header += [key.removeprefix("spans_") for key in scores] + ["score"]
    print(*header, sep="  ", file=stdout, flush=True)
    last_step = -1

    def log(info: dict[str, Any] | None) -> None:
        nonlocal last_step
        if info is None:
            return
        steps, last_step = info["step"] - last_step, info["step"]
        sums = info["losses"]
        found = [sums[wins] / sums[pairs] if sums.get(pairs) else None for wins, pairs in contests]
        found += [info["other_scores"].get(key) for key in scores]
        found.append(overall_score(info["other_scores"], weights))
        cells = [str(info[key]) for key in ("epoch", "step", "seconds")]
        cells += [f"{sums.get(key, 0) / steps:.4f}" for key in losses]
        cells += ["-" if value is None else f"{100 * value:.2f}" for value in found]
        row = (cell.rjust(len(title)) for cell, title in zip(cells, header, strict=True))
        print(*row, sep="  ", file=stdout, flush=True)

    return log, lambda: None
