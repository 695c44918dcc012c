from pathlib import Path

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data

from spacy_cats.errors import CatsError

ROOT = Path(__file__).parents[2]
FOR_USERS = sorted(path.stem for path in ROOT.glob("configs/**/*.cfg"))
DOWNLOADING = ["tony", "tony_best", "tony_transformer", "topics_frozen", "topics_transformer"]
RECIPES = sorted(path.stem for path in ROOT.glob("recipes/configs/*.cfg"))


def test_the_default_the_list_and_an_existing_file(run, tmp_path):
    assert run("init-config").stdout == (ROOT / "config.cfg").read_text()
    listed = run("init-config", "--list")
    assert [line.split()[0] for line in listed.stdout.splitlines()] == FOR_USERS
    run("init-config", "cats", "-o", tmp_path / "a.cfg")
    with pytest.raises(CatsError, match="--force"):
        run("init-config", "tony", "-o", tmp_path / "a.cfg")


def test_a_variant_changes_settings_and_replaces_blocks(load_config):
    base, variant = (load_config(name)["components"] for name in ("cats", "tlt_ts"))
    base["text_segmenter"]["threshold"], base["text_segmenter"]["model"]["coherence"] = 0.5, False
    assert variant == base
    vectors = load_config("tony_baseline")["components"]["edu_segmenter"]["model"]["tok2vec"]
    assert set(vectors) == {"@architectures", "width", "n_rows"}


@pytest.mark.parametrize("name", FOR_USERS)
def test_spacy_debug_config_passes(name, run, tmp_path, capsys):
    run("init-config", name, "-o", tmp_path / "config.cfg")
    debug_config(tmp_path / "config.cfg")
    assert "Config is valid" in capsys.readouterr().out


@pytest.mark.parametrize("name", [name for name in FOR_USERS if name not in DOWNLOADING])
def test_spacy_debug_data_passes_on_the_samples(name, run, tmp_path, capsys):
    run("init-config", name, "-o", tmp_path / "config.cfg")
    paths = {f"paths.{split}": str(ROOT / "assets" / split) for split in ("train", "dev")}
    debug_data(tmp_path / "config.cfg", config_overrides=paths, silent=False)
    assert "Corpus is loadable" in capsys.readouterr().out


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipes_config_resolves(name, load_config):
    config = load_config(name, **{"paths.train": "a", "paths.dev": "b"})
    filled = spacy.util.load_model_from_config(config, auto_fill=True).config.interpolate()
    assert set(spacy.registry.resolve(filled["corpora"])) == {"train", "dev"}
    assert callable(spacy.registry.resolve(filled["training"])["logger"])
