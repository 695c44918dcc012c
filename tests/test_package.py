import ast
import re
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import resolve_name
from pathlib import Path

import pytest
from spacy.language import Language

ROOT = Path(__file__).parent.parent
PAGES = [
    path.relative_to(ROOT).as_posix()
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if "```python" in path.read_text("utf-8")
]
# A room imports only from those on the lines above its own.
ROOMS = """
    errors
    groups files
    text extensions
    ml
    pipeline
    edus
    topics trees
    readers titles exports
    training outlines chunks
    viewer
    batches
    integrations
    cli
"""
LAYERS = {room: i for i, line in enumerate(ROOMS.splitlines()) for room in line.split()}


def imports(root, path):
    package = ".".join(path.relative_to(root).parent.parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("folder", LAYERS)
def test_imports_go_one_way(root, folder):
    for path in (root / "spacy_cats" / folder).rglob("*.py"):
        for name in imports(root, path):
            top, _, rest = name.partition(".")
            other = rest.partition(".")[0]
            assert top != "spacy_cats" or other == folder or LAYERS[other] < LAYERS[folder], path
            assert "network" not in f"{path.parent.name} {path.name}" or top not in (
                "spacy",
                "thinc",
            ), path


def test_every_entry_point_loads():
    points = distribution("spacy_cats").entry_points
    assert len(points) > 20 and all(callable(point.load()) for point in points)


def test_other_spacy_users_import_no_model_code():
    code = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.rpartition(".")[2] for name in loaded if "spacy_cats." in name} == {
        "training",
        "errors",
        "extensions",
        "groups",
        "logger",
        "registry",
    }


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_in_the_docs_run(root, page, monkeypatch):
    """Blocks marked `py`, not `python`, need a download or a package that we lack."""
    blocks = re.findall(r"(?s)```python\n(.*?)```", (root / page).read_text("utf-8"))
    monkeypatch.chdir(root)
    names = {}
    for block in blocks:
        exec(block, names)
    assert any(isinstance(value, Language) for value in names.values())
