"""The models inside the package."""

from pathlib import Path

from ..errors import CatsError

NAMES = ("auto", "en", "en_v1", "en_trf", "xx_sm", "xx")
_WEIGHTS = Path(__file__).parents[1] / "weights"


def shipped_folder(task: str, pretrained: str, lang: str) -> Path:
    """With "auto", this is the small model for the language, if the task has one."""
    names = sorted(path.parent.name for path in _WEIGHTS.glob(f"{task}/*/manifest.json"))
    multilingual = "xx_sm" if "xx_sm" in names else "xx"
    name = ("en" if lang == "en" else multilingual) if pretrained == "auto" else pretrained
    if name not in names:
        raise CatsError(
            f"There is no pretrained model {name!r} for {task}. Set pretrained to one "
            f"of {', '.join(names)}, or give a model to train from scratch."
        )
    return _WEIGHTS / task / name
