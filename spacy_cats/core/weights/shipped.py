"""The models inside the package."""

from pathlib import Path

from ..errors import CatsError

NAMES = ("auto", "en", "en_v1", "en_trf", "xx")
_WEIGHTS = Path(__file__).parents[2] / "weights"


def shipped_folder(task: str, pretrained: str, lang: str) -> Path:
    name = ("en" if lang == "en" else "xx") if pretrained == "auto" else pretrained
    names = sorted(path.parent.name for path in _WEIGHTS.glob(f"{task}/*/manifest.json"))
    if name not in names:
        raise CatsError(
            f"There is no pretrained model {name!r} for {task}. Set pretrained to one "
            f"of {', '.join(names)}, or give a model to train from scratch."
        )
    return _WEIGHTS / task / name
