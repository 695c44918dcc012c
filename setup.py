from pathlib import Path

from setuptools import find_packages, setup

REGISTERED = {
    "spacy_architectures": {
        "CATS.v1": "topics.snippets.model:build_cats",
        "CATS.v2": "topics.stored.two_outputs:build_two_outputs",
        "CATS.v3": "topics.document.model:build_document_cats",
        "HierarchicalBiLSTM.v1": "topics.snippets.model:build_hierarchical_bilstm",
        "Blend.v1": "topics.stored.blend:build_blend",
        "TokenTransformer.v1": "topics.encoders.tokens:build_token_transformer",
        "TokenBiLSTM.v1": "topics.encoders.tokens:build_token_bilstm",
        "PooledSentences.v1": "topics.encoders.tokens:build_pooled_sentences",
        "StaticSentences.v1": "topics.encoders.static:build_static_sentences",
        "FrozenSentences.v1": "topics.encoders.frozen:build_frozen_sentences",
        "AdaptedSentences.v1": "topics.stored.adapted:build_adapted_sentences",
        "JoinedSentences.v1": "topics.stored.joined:build_joined_sentences",
        "MultilingualSentences.v1": "topics.encoders.multilingual:build_multilingual_sentences",
        "ToNy.v1": "edus.model:build_tony",
        "ChartParser.v1": "trees.model:build_chart_parser",
        "FrozenWords.v1": "edus.frozen_encoder:build_frozen_words",
        "TaggerStates.v1": "edus.shared_pass:build_tagger_states",
        "PieceVectors.v1": "edus.embeddings:build_piece_vectors",
        "RandomVectors.v1": "edus.embeddings:build_random_vectors",
        "SpacyVectors.v1": "ml.encoders.token_vectors:build_spacy_vectors",
    },
    "spacy_scorers": {
        "TopicScorer.v1": "training.scoring.topics:make_scorer",
        "EduScorer.v1": "training.scoring.edus:make_scorer",
        "TreeScorer.v1": "training.scoring.trees:make_scorer",
    },
    "spacy_readers": {
        "Corpus.v1": "training.corpora.reader:make_corpus",
        "Mixture.v1": "training.corpora.mixture:make_mixture",
    },
    "spacy_augmenters": {"Stitcher.v1": "training.stitcher:make_stitcher"},
    "spacy_misc": {"EnglishParserOnly.v1": "training.languages:make_english_parser_only"},
    "spacy_loggers": {"Logger.v1": "training.logger:make_logger"},
    "spacy_span_getters": {"PieceWindows.v1": "ml.encoders.piece_spans:make_piece_windows"},
}
CHUNKERS = ["bm25s", "chonkie", "semchunk"]  # for the retrieval benchmark
DOCUMENTS = [
    "firecrawl-anydoc>=0.2.5,<0.3",
    "lxml>=6",
    "olefile>=0.47",
    "pypdfium2>=5",
    "selectolax>=1.0.2",
    "webencodings>=0.6.1",
]
FREQUENCIES = "wordfreq>=3.1"

setup(
    name="spacy_cats",
    version="0.2.0",
    description="Topic segments, discourse units, connectives and trees for spaCy",
    long_description=(Path(__file__).parent / "README.md").read_text("utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    python_requires=">=3.11",
    packages=[
        *find_packages(include=["spacy_cats", "spacy_cats.*"]),
        "spacy_cats.configs",
        "spacy_cats.configs.variants",
    ],
    package_dir={
        "spacy_cats": "spacy_cats",
        "spacy_cats.configs": "configs",
    },
    include_package_data=True,
    install_requires=[
        "chardet>=7.8",
        "defusedxml>=0.7.1",
        "huggingface-hub>=0.23.2",
        "markdown-it-py>=3",
        "mdit-py-plugins>=0.4",
        "numpy>=2",
        "py3langid>=0.4",
        "pyyaml>=6",
        "regex",
        "safetensors>=0.4.3",
        "smart-open>=7.3.1",  # the first with .xz
        "spacy>=3.8.21,<4",
        "spacy-transformers>=2.0.3",
        "srsly",
        "thinc>=8.3.12",
        "threadpoolctl>=3",
        "tokenizers>=0.20",
        "torch>=2.10",  # the first with embedding_bag on Apple's GPUs
        "tqdm",
        "transformers>=4.45",
        "typer>=0.19",  # the first with Literal
    ],
    extras_require={
        "documents": DOCUMENTS,
        "langchain": ["langchain-text-splitters>=0.3"],
        "llamaindex": ["llama-index-core>=0.12"],
        "ray": ["ray[data]>=2.50"],
        "titler": ["openai>=1.40"],
        "recipes": [FREQUENCIES],
        "benchmarks": [
            *CHUNKERS,
            "langchain-experimental",
            "matplotlib",
            "model2vec",
            "nltk",
            "scipy",
            "sentence-transformers",
            FREQUENCIES,
        ],
        "dev": [
            *CHUNKERS,
            *DOCUMENTS,
            "hypothesis",
            "langchain-text-splitters",
            "llama-index-core",
            "matplotlib",
            "mypy",
            "openai",
            "playwright",
            "pytest",
            "pytest-xdist",
            "ray[data]",
            "ruff",
            "scipy",
            "segeval",
            FREQUENCIES,
        ],
    },
    entry_points={
        "console_scripts": ["spacy-cats = spacy_cats.cli:main"],
        "spacy_factories": [
            "text_segmenter = spacy_cats.registry:make_text_segmenter",
            "edu_segmenter = spacy_cats.registry:make_edu_segmenter",
            "discourse_parser = spacy_cats.registry:make_discourse_parser",
        ],
        **{
            group: [f"spacy_cats.{name} = spacy_cats.{at}" for name, at in names.items()]
            for group, names in REGISTERED.items()
        },
    },
)
