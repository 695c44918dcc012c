"""The models inside the package."""

from pathlib import Path

from ..errors import CatsError
from ..groups import SEGMENTS

NAMES = ("auto", "en", "en_trf", "xx_sm", "xx")
# Topic models that are no longer shipped, and what takes their place.
RETIRED = {"en_v1": "en", "en_trf": "en", "xx": "xx_sm"}
_WEIGHTS = Path(__file__).parents[1] / "weights"


def shipped_name(task: str, pretrained: str, lang: str) -> str:
    """With "auto", this is the small model for the language, if the task has one.

    The model need not be there, since a saved pipe names it too, and has its own weights.
    """
    if pretrained == "auto":
        return "en" if lang == "en" else "xx_sm" if "xx_sm" in _names(task) else "xx"
    if pretrained not in (*NAMES, *RETIRED):
        raise no_such_model(task, pretrained)
    return pretrained


def shipped_folder(task: str, pretrained: str, lang: str = "en") -> Path:
    if (name := shipped_name(task, pretrained, lang)) not in _names(task):
        raise no_such_model(task, name)
    return _WEIGHTS / task / name


def no_such_model(task: str, name: str) -> CatsError:
    if task == SEGMENTS and name in RETIRED:
        return CatsError(
            f"The topic model {name!r} is no longer shipped. Use {RETIRED[name]!r} in its place. "
            "Pipelines that were saved with it still open."
        )
    return CatsError(
        f"There is no pretrained model {name!r} for {task}. Set pretrained to one "
        f"of {', '.join(_names(task))}, or give a model to train from scratch."
    )


def _names(task: str) -> list[str]:
    return sorted(path.parent.name for path in _WEIGHTS.glob(f"{task}/*/manifest.json"))
