"""The fast sentence encoder for many languages: static vectors that all languages share."""

from thinc.api import Model
from thinc.types import Floats2d

from ...errors import CatsError
from ...ml.encoders.run_pieces import RunPieces
from ...ml.torch_layer import shim_of
from ...text.words import Passages
from .static import build_static_sentences


def build_multilingual_sentences(
    *, n_pieces: int, width: int = 128, form_width: int = 20
) -> Model[list[Passages], Floats2d]:
    """A StaticSentences whose tables never learn, and whose tokenizer needs no spaces.

    A word and its translations have like vectors. Training would move only the languages that
    it sees, and the network would then no longer fit the others.
    """
    model = build_static_sentences(
        name="", n_pieces=n_pieces, width=width, form_width=form_width, lexical_width=0
    )
    model.init, model.attrs["pieces"] = _init, RunPieces(n_pieces)
    shim_of(model).module.requires_grad_(False)
    return model


def _init(model: Model, X: list[Passages], Y: None = None) -> None:
    raise CatsError(
        "spacy_cats.MultilingualSentences.v1 cannot make its own tables. Set start_from to a "
        'folder that has them, or leave the model out and fine-tune pretrained="xx_sm".'
    )
