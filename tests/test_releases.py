"""The names that the user docs show. Programs rely on them from one release to the next."""

import dataclasses
import inspect
import pkgutil
from importlib.metadata import distribution

import pytest
import srsly
import typer

import spacy_cats
from spacy_cats.cli import app

PARAMETERS = {
    "read": "source nlp format encoding",
    "resegment": "doc threshold n_segments min_sentences max_sentences spans_key level",
    "chunk": "doc max_size size overlap min_size spans_key context",
    "chapters": "doc n min_duration spans_key titler",
    "outline": "doc titler spans_key",
    "render": "doc title",
    "integrations.langchain.CatsTextSplitter": """chunk_size chunk_overlap min_size format nlp
        add_start_index strip_whitespace context""",
    "integrations.ray.segment_corpus": "source target nlp format text_field workers",
}
FIELDS = {
    "chunk": "text start_char end_char size headings segments context start end speakers pages",
    "chapters": "start end title text",
    "outline": "title level children start_char end_char start end stated",
}
SHARED = "pretrained model threshold overwrite spans_key scorer"
SETTINGS = {
    "text_segmenter": f"{SHARED} sentences n_segments min_sentences max_sentences level",
    "edu_segmenter": f"{SHARED} task use_sentences",
}
REGISTERED = {
    "v1": """CATS HierarchicalBiLSTM TokenTransformer TokenBiLSTM PooledSentences
        StaticSentences FrozenSentences ToNy FrozenWords PieceVectors RandomVectors SpacyVectors
        TopicScorer EduScorer Corpus Stitcher Logger PieceWindows AdaptedSentences Blend
        Mixture JoinedSentences MultilingualSentences""",
    "v2": "CATS",
    "v3": "CATS",
}
CONFIGS = """finetune cats cats_cpu tlt_ts koshorek koshorek_small tony tony_baseline tony_best
    tony_baseline_vectors tony_transformer topics_frozen topics_transformer"""
FLAGS = {
    "segment": """--format --output -o --model --lang --edus --connectives --threshold
        --n-segments --min-sentences --max-sentences --max-size --tokenizer --overlap --min-size
        --min-duration --input-format --text-field --encoding --workers --level --context""",
    "convert": "--output -o --format --dev --dev-share --exclude --min-segments --lang --encoding",
    "init-config": "--output -o --list --force",
    "calibrate": "--output -o --paragraphs --raw-text --lang",
    "evaluate": """--convention --k --paragraphs --raw-text --group-by --limit --json --output -o
        --lang --level --use-sentences""",
    "label": "--output -o --task --year --edu-lines --lang --encoding --use-sentences",
    "export": "--card --pipe",
    "align-vectors": "--output -o --test --encoding",
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameters_keep_their_order(name):
    wanted, function = PARAMETERS[name].split(), pkgutil.resolve_name(f"spacy_cats.{name}")
    assert list(inspect.signature(function).parameters)[: len(wanted)] == wanted


def test_names_and_settings(blank):
    from spacy_cats.integrations.llamaindex import CatsNodeParser

    assert set(spacy_cats.__all__) >= {name for name in PARAMETERS if "." not in name}
    assert set(CatsNodeParser.model_fields) >= set(
        "max_size overlap min_size format size nlp context".split()
    )
    for factory, settings in SETTINGS.items():
        assert set(blank.get_factory_meta(factory).default_config) >= set(settings.split())
    names = {point.name for point in distribution("spacy_cats").entry_points}
    for version, registered in REGISTERED.items():
        assert names >= {f"spacy_cats.{name}.{version}" for name in registered.split()}


def test_configs_and_the_workflow(run, root):
    assert all("[nlp]" in run("init-config", name).stdout for name in CONFIGS.split())
    assert "all" in srsly.read_yaml(root / "project.yml")["workflows"]


def test_the_fields_of_results(topics, root):
    doc = topics(spacy_cats.read(root / "assets/talk.vtt", topics))
    for name, fields in FIELDS.items():
        found = [field.name for field in dataclasses.fields(getattr(spacy_cats, name)(doc)[0])]
        assert found[: len(fields.split())] == fields.split()


def test_flags():
    found = {
        name: {flag for option in command.params for flag in option.opts if flag[0] == "-"}
        for name, command in typer.main.get_command(app).commands.items()
    }
    assert all(found[name] >= set(flags.split()) for name, flags in FLAGS.items())
