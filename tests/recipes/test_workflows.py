"""Each workflow, on the samples laid out as the downloads are, and on random encoders."""

import json
import re
import shutil
import sys
import unicodedata
from pathlib import Path

import numpy as np
import pytest
import spacy
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast

from spacy_cats.files.docbins import read_docs
from spacy_cats.ml.encoders import hub
from spacy_cats.pipeline import shipped
from spacy_cats.text.words import Words
from spacy_cats.titles.model import TitleModel

DISRPT = """eng.erst.gum eng.pdtb.gum eng.dep.scidtb eus.rst.ert nld.rst.nldt spa.rst.rststb
    spa.rst.sctb zho.rst.sctb ita.pdtb.luna por.pdtb.tedm tur.pdtb.tedm"""
DEV_ONLY = "deu.rst.pcc por.rst.cstn fra.sdrt.annodis rus.rst.rrt"
WIKIPEDIA = [f"PatchedDistro-0/data/A{part}" for part in "ABCD"]
WIKIPEDIA += ["wikiVisual-0/text/AC", "WikiTasks-0/text/AA"]
LANGUAGES = ["de", "es", "fr", "pt", "ru"]
MULTILINGUAL = "paraphrase-multilingual-MiniLM-L12-v2"
ENCODERS = {
    "roberta-base xlm-roberta-base bert-base-multilingual-cased bert-base-cased": (768, 9, 0),
    "bert-base-uncased": (128, 1, 30522),
    "all-MiniLM-L6-v2": (384, 6, 30522),
    MULTILINGUAL: (384, 12, 1000),
}


@pytest.fixture
def segments(root):
    lines = (root / "assets/train/topics.jsonl").read_text("utf-8").splitlines()
    return [text for line in lines for text in json.loads(line)["segments"]]


@pytest.fixture
def downloads(root, write, segments, tmp_path):
    def put(name, content):
        write(f"my corpora/{name}", content)

    def by_line(texts, marker):
        return "".join(f"{marker}\n" + text.replace(". ", ".\n") + "\n" for text in texts)

    treebank = (root / "assets/dev/discourse.conllu").read_text("utf-8")
    for name in DISRPT.split() + DEV_ONLY.split():
        other_task = r"\|?Seg=[\w-]+" if "pdtb" in name else r"\|?Conn=[\w-]+"
        for split in ["dev"] if name in DEV_ONLY else ["train", "dev", "test"]:
            for suffix in ("tok", "conllu") if name.startswith("eng") else ("tok",):
                put(f"sharedtask2025-0/{name}_{split}.{suffix}", re.sub(other_task, "", treebank))
    for i, folder in enumerate(WIKIPEDIA):
        article = "\n\nA heading.\n".join(segments[4 * i : 4 * i + 4])
        put(f"{folder}/wiki_00", f'<doc id="{i}" title="T{i}">\nT{i}\n\n{article}\n</doc>\n')
    meeting = {"meeting_transcripts": [{"content": text} for text in segments[:4]]}
    meeting["topic_list"] = [{"relevant_text_span": [["2", "3"]]}]
    for part in ("Academic", "Committee", "Product"):
        put(f"QMSum-0/data/{part}/train/a.json", json.dumps(meeting))
    rows = [(1, "If it rains ,", 2, "contingency-condition_r"), (2, "we stay .", 0, "ROOT")]
    tree = "".join(f"{i}\t{s}\t0\t_\t_\tsid=1\t{to}\t{label}\t_\t_\n" for i, s, to, label in rows)
    for name in re.findall(r"newdoc id = (.+)", treebank):
        put(f"gum-0/rst/dependencies/{name}.rsd", tree)
    chapters = (f"CHAPTER {i}\n\n" + "\n\n".join(segments[i : i + 12]) for i in range(1, 7))
    put("gutenberg/austen.txt", "\n\n".join(chapters))
    put("europarl_raw/italian/ep-00-01-17.it", by_line(segments[:4], ""))
    article = by_line(segments[:3], "========,2,Title.")
    for name in ("podcast-segmentation-0/wiki_50/a", "podcast-segmentation-0/more/wiki50/a"):
        put(name, article)
    put("text-segmentation-0/data/manifesto/a.txt", by_line(segments[:3], "=" * 10))
    for suffix in ("dev", "ref"):
        put(f"bayes-seg-0/data/lectures/a.{suffix}", by_line(segments[:3], "=" * 10))
    for i in range(3):
        german = by_line(segments[i : i + 3], "== Title")
        put(f"klexikon-0/data/splits/validation/wiki/{i}.txt", german)
    pairs = "".join(f"{word}\t{word}\n" for word in sorted(set(segments[0].lower().split())))
    for split, size in (("train", 5), ("test", 2)):
        put(f"xling-eval-0/yacle.{split}.freq.{size}k.en-de.tsv", pairs)
    return tmp_path / "my corpora"


@pytest.fixture
def sections(write, segments, load_config, tmp_path):
    weights = load_config("topics_en")["corpora"]["train"]["weights"]
    names = [
        f"train/{name}" for name in weights if not name.startswith(("wikipedia", "qmsum", "novels"))
    ]
    names += ["train-wikipedia/en-0", "dev-wikipedia/en"]
    names += ["dev-written/a", "dev-spoken/a", "unseen/a"]
    names += [f"{split}-languages/{lang}" for split in ("train", "dev") for lang in LANGUAGES]
    for i, name in enumerate(names):
        parts = [
            {"title": f"Part {j}", "level": 1 + j % 2, "text": segments[(i + j) % len(segments)]}
            for j in range(4)
        ]
        write(f"sections/{name}.jsonl", json.dumps({"title": name, "sections": parts}))
    return tmp_path / "sections"


@pytest.fixture
def project(root, tmp_path, monkeypatch):
    """A copy of the repository, whose weights are the shipped ones."""
    made = shutil.ignore_patterns("assets", "cache", "corpus", "training", "project.lock")
    for name in ("recipes", "benchmarks", "spacy_cats/weights"):
        shutil.copytree(root / name, tmp_path / "project" / name, ignore=made)
    monkeypatch.setattr(shipped, "_WEIGHTS", tmp_path / "project/spacy_cats/weights")
    return tmp_path / "project"


def save_unigram_tokenizer(folder, texts):
    """The texts' words and characters, and a letter of each script."""
    letters = [chr(code) for code in range(0xD7A4) if chr(code).isalpha()]
    scripts = {unicodedata.name(letter, "?").split()[0]: letter for letter in reversed(letters)}
    text = " ".join(texts).lower()
    pieces = {*scripts.values(), *text, "▁", *("▁" + word for word in text.split()[:600])}
    vocabulary = [(piece, 0.0) for piece in ("<s>", "</s>", "<unk>")]
    tokenizer = Tokenizer(models.Unigram(vocabulary + [(p, -8.0) for p in sorted(pieces)], 2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)


@pytest.fixture
def encoders(make_encoder, segments, project, tmp_path, monkeypatch):
    """Random ones under the real names. xx_sm gets as few pieces as they have."""
    (encoders := tmp_path / "encoders").mkdir()
    for names, (width, depth, n_pieces) in ENCODERS.items():
        folder = make_encoder(0, width=width, depth=depth, n_positions=512, n_pieces=n_pieces)
        for name in names.split():
            (encoders / name).symlink_to(folder)
    save_unigram_tokenizer(encoders / MULTILINGUAL, segments)
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(encoders))
    load = hub.load_tokenizer
    monkeypatch.setattr(hub, "load_tokenizer", lambda name: load(str(hub.locate(name))))
    for path in [
        project / "recipes/xx_sm/make_start.py",
        project / "recipes/configs/topics_xx_sm.cfg",
    ]:
        smaller = re.sub(r"(n_pieces = )\d+_?000", r"\g<1>400", path.read_text("utf-8"))
        path.write_text(re.sub(r"n_steps=\d+", "n_steps=20", smaller), "utf-8")
    monkeypatch.delitem(sys.modules, "recipe_configs", raising=False)  # the copy must be used
    yield
    hub._load.cache_clear()


@pytest.fixture
def vectors(project, segments):
    """A pipeline with random word vectors, which tags each long word as a noun."""
    nlp, rng = spacy.blank("en"), np.random.default_rng(0)
    for word in sorted({token.lower_ for text in segments for token in nlp(text)}):
        nlp.vocab.set_vector(word, rng.normal(size=300).astype("f"))
    nlp.add_pipe("attribute_ruler").add([[{"LENGTH": {">": 5}}]], {"POS": "NOUN"})
    nlp.to_disk(project / "vectors")
    german = spacy.blank("de")
    german.vocab.vectors = nlp.vocab.vectors
    german.to_disk(project / "german")
    return "vectors"


def test_gather_takes_each_corpus_once(run_project, project, downloads, blank):
    run_project(project / "recipes", "gather", corpora=downloads)
    names = ["test/wiki50.spacy", "test/manifesto.spacy", "wikipedia-dev.spacy", "wikipedia-train"]
    corpora = (read_docs(project / "recipes/corpus" / name, blank.vocab) for name in names)
    assert [len(list(docs)) for docs in corpora] == [1, 1, 1, len(WIKIPEDIA) - 1]


@pytest.mark.recipes
def test_the_workflows(
    run_project, project, downloads, sections, encoders, vectors, blank, capsys, monkeypatch
):
    settings = {"corpora": downloads, "vectors": f"../{vectors}", "german_vectors": "../german"}

    def checksums():
        paths = project.glob("spacy_cats/weights/*/*/manifest.json")
        return {path: json.loads(path.read_text()).get("weights_sha256") for path in paths}

    before = checksums()
    run_project(project / "recipes", "shipped", sections=sections, **settings)
    kept = [path for path, checksum in checksums().items() if checksum == before[path]]
    assert [path.parents[1].name for path in kept] == ["titles"]
    taught = list(read_docs(project / "recipes/corpus/taught-edus", blank.vocab))
    assert any("\n" in doc.text for doc in taught)
    for doc in taught:  # a row for each word, or training would pass over them
        words, labels = Words(doc), doc.spans["edus"].attrs
        assert len(labels["teacher_states"]) == len(words)
        assert (labels["probabilities"][words.line_ends > 0, 1] == 1).all()
    report = capsys.readouterr().out
    assert "xx_sm on wikipedia-de" in report and "en against en_trf on a: F1" in report

    for path in project.glob("benchmarks/cats_*.py"):  # two steps a run, two German articles
        sizes = r"(?<=\), )[13]00\b|3000|(?<=DOCS = )100"
        path.write_text(re.sub(sizes, "2", path.read_text("utf-8")), "utf-8")
        monkeypatch.delitem(sys.modules, path.stem, raising=False)  # or other tests' copy is used
    run_project(project / "recipes", "cats", seeds=1, sections=sections, **settings)
    assert re.search(r"aligned\ntlt_ts( \| [\d.]+){2}\ncats", capsys.readouterr().out)

    for split in ("train", "dev", "test"):
        for suffix in ("tok", "conllu"):
            source = downloads / f"sharedtask2025-0/eng.erst.gum_{split}.{suffix}"
            source.rename(source.with_name(f"eng.rst.gum_{split}.{suffix}"))
    run_project(project / "recipes", "tony", seeds=1, **settings)
    assert "| eng.rst.gum |" in Path(project, "recipes/training/tony/best.md").read_text("utf-8")


@pytest.mark.recipes
def test_the_title_recipe(run_project, project, sections, vectors, segments, blank):
    for path in sections.glob("train*/*"):  # the tagger holds out 50,000 words
        path.write_text(f"{path.read_text()}\n" * 30)
    folder = project / "spacy_cats/weights/titles/en"
    (folder / "weights.safetensors").unlink()
    run_project(project / "recipes", "titles-en", sections=sections, vectors=f"../{vectors}")
    model, words = TitleModel.load(folder), Words(blank(segments[0]))
    text = model.read(words, segments[0], np.array([0]))
    (proposal,) = model.propose(text, np.array([[0, len(words)]]))
    assert proposal.phrases and all(0 < score < 1 for score, _, _ in proposal.phrases)
