"""Makes the weights from which a large topic model starts, out of its small one."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import spacy
import torch
import typer
from recipe_configs import recipe_config
from thinc.api import Model, xp2torch
from torch import Tensor, nn

from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.pipeline import storage
from spacy_cats.text.words import Passages
from spacy_cats.topics.encoders import columns_of
from spacy_cats.topics.encoders.adapted import standardise
from spacy_cats.topics.encoders.joined_network import Joiner

_N_TEXTS = 2500
_N_SENTENCES = 80_000  # after which no further text is read
_RIDGE = 3000


def main(config: str, corpora: Path, small: Path, output: Path, bf16: str = "false") -> None:
    """CONFIG is in recipes/configs, and SMALL is the small model's folder."""
    overrides = {"paths.train": str(corpora), "paths.dev": str(corpora)}
    settings = spacy.util.load_config_from_str(recipe_config(config), overrides)
    nlp = spacy.util.load_model_from_config(settings, auto_fill=True)
    filled = nlp.config.interpolate()
    spacy.util.fix_random_seed(filled["system"]["seed"])
    corpus, pipe = spacy.registry.resolve(filled["corpora"])["train"], nlp.pipeline[0][1]
    pipe.initialize(lambda: corpus(nlp), cache=filled["paths"]["cache"], bf16=bf16 == "true")
    take_over(pipe.model, storage.load(small), map(pipe._sample, corpus(nlp)))
    pipe.to_disk(output)


def take_over(model: Model, small: Model, texts: Iterable[Passages]) -> None:
    """Copies the network, and fits the large encoder's map to the small one's vectors."""
    shim_of(model).module.load_state_dict(shim_of(small).module.state_dict())
    (encoder,), (source,), sample = model.layers, small.layers, _sample(texts)
    module, inputs = shim_of(encoder).module, standardise(encoder, sample).cpu()
    targets = columns_of(source).dense(xp2torch(source.predict(sample))).cpu()
    if isinstance(module, Joiner):
        tables = shim_of(source).module.state_dict()
        content = tables["topics"].square().mean(1, keepdim=True)
        module.static.load_state_dict({"topics": content, "forms": tables["forms"]})
        _fit(module.to_topic, inputs, targets)
    else:
        _fit(module.get_submodule("map"), inputs, targets)


def _sample(texts: Iterable[Passages]) -> list[Passages]:
    sample, size = [], 0
    for text in islice(texts, _N_TEXTS):
        sample += [text] * bool(text.ranges)
        if (size := size + len(text.ranges)) > _N_SENTENCES:
            break
    return sample


def _fit(linear: nn.Module, inputs: Tensor, targets: Tensor) -> None:
    """Ridge regression, from the first columns of `inputs` to the first of `targets`."""
    n_outputs, n_inputs = linear.get_parameter("weight").shape
    inputs, targets = inputs[:, :n_inputs], targets[:, :n_outputs]
    weight = torch.linalg.solve(
        inputs.T @ inputs + _RIDGE * torch.eye(n_inputs), inputs.T @ targets
    )
    linear.load_state_dict({"weight": weight.T, "bias": targets.mean(0)})


if __name__ == "__main__":
    typer.run(main)
