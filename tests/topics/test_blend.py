import shutil

import numpy as np
import pytest
import spacy

from spacy_cats.errors import CatsError
from spacy_cats.pipeline.shipped import shipped_folder
from spacy_cats.pipeline.storage import restore_members

EN = shipped_folder("segments", "en_v1", "en")


def log_odds(nlp):
    doc = nlp("The storm hit the coast. Roofs were lost. Bake the loaf. Let it cool.")
    scores = np.array([score for _, score in doc._.boundary_scores[1:]])
    return np.log(scores / (1 - scores))


@pytest.fixture(scope="module")
def blend(load_config, tmp_path_factory):
    """An untrained model, and a blend that is three parts it and one part en_v1."""
    config = load_config("topics_en")
    model = config["components"]["text_segmenter"]["model"]
    spacy.util.fix_random_seed(0)
    first, both, folder = spacy.blank("en"), spacy.blank("en"), tmp_path_factory.mktemp("first")
    pipe = first.add_pipe("text_segmenter", config={"model": model})
    pipe.from_disk(EN).model.shims[0].module.boundary.reset_parameters()
    pipe.to_disk(folder)
    pair = {"@architectures": "spacy_cats.Blend.v1", "first": model, "second": model}
    both.add_pipe("text_segmenter", config={"model": pair | {"second": pair}})
    sources = {"first": str(folder), "second": {"first": str(folder), "second": str(EN)}}
    both.config["initialize"]["components"]["text_segmenter"] = {"start_from": sources}
    both.initialize()
    return first, both


def test_a_blend_is_the_mean_of_its_members(blend):
    topics = spacy.blank("en")
    topics.add_pipe("text_segmenter", config={"pretrained": "en_v1"})
    first, both = map(log_odds, blend)
    assert both == pytest.approx((3 * first + log_odds(topics)) / 4, abs=1e-3)
    assert both != pytest.approx(first, abs=0.1)


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ({"first": EN}, "have first and second"),
        ({"first": {"first": EN, "second": EN}, "second": EN}, "have first and second"),
        ({"first": None, "second": EN}, "no folder for a member, first"),
    ],
)
def test_sources_that_do_not_fit_the_blend_are_refused(blend, sources, message):
    with pytest.raises(CatsError, match=message):
        restore_members(blend[1].get_pipe("text_segmenter").model, sources)


def test_an_export_borrows_its_last_member_and_a_saved_pipeline_is_whole(blend, run, tmp_path):
    blend[1].to_disk(tmp_path / "trained")
    lender, output = shutil.copytree(EN, tmp_path / "en"), tmp_path / "exported"
    arguments = "export", tmp_path / "trained", output, "--card", EN / "README.md", "--borrow"
    run(*arguments, lender)
    sizes = [(each / "weights.safetensors").stat().st_size for each in (output, lender)]
    assert sizes[0] == pytest.approx(2 * sizes[1], rel=0.01)
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter").from_disk(output)
    nlp.to_disk(tmp_path / "saved")
    for wrong in (EN, output):
        with pytest.raises(CatsError, match="beside the output"):
            run(*arguments, wrong)
    blend[0].get_pipe("text_segmenter").to_disk(lender)
    with pytest.raises(CatsError, match="has changed"):
        nlp.get_pipe("text_segmenter").from_disk(output)
    with pytest.raises(CatsError, match="is not the model in"):
        run(*arguments, lender)
    assert log_odds(spacy.load(tmp_path / "saved")) == pytest.approx(log_odds(blend[1]), abs=0.05)
