from pathlib import Path

from setuptools import find_packages, setup

setup(
    name="spacy_cats",
    version="0.1.0",
    description="Topic segments, discourse units and connectives for spaCy",
    long_description=(Path(__file__).parent / "README.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    python_requires=">=3.11",
    packages=find_packages(include=["spacy_cats", "spacy_cats.*"]),
    include_package_data=True,
    install_requires=[
        "numpy",
        "safetensors>=0.4",
        "spacy>=3.8.21,<4",
        "spacy-transformers>=2.0.3",
        "srsly",
        "thinc",
        "tokenizers",
        "torch>=2.4",
        "transformers",
        "typer",
    ],
    extras_require={
        "dev": ["hypothesis", "mypy", "pytest", "ruff", "segeval"],
    },
    entry_points={
        "console_scripts": ["spacy-cats = spacy_cats.cli:main"],
        "spacy_factories": [
            "text_segmenter = spacy_cats.registry:make_text_segmenter",
            "edu_segmenter = spacy_cats.registry:make_edu_segmenter",
        ],
    },
)
