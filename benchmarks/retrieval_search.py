"""Two retrievers. Each scores every chunk for every question: (questions, chunks)."""

import sqlite3
from pathlib import Path

import bm25s
import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_PIECES, BATCH = 256, 16


def bm25(questions: list[str], chunks: list[str]) -> np.ndarray:
    index, options = bm25s.BM25(), {"return_ids": False, "show_progress": False}
    index.index(bm25s.tokenize(chunks, **options), show_progress=False)
    queries = bm25s.tokenize(questions, **options)
    return np.array([index.get_scores(words or ["?"]) for words in queries])


class MiniLM:
    """Cosines of mean-pooled vectors. A text is embedded once, and then kept in `cache`."""

    def __init__(self, cache: Path | None, bf16: bool) -> None:
        self.tokenizer, self.table = AutoTokenizer.from_pretrained(ENCODER), f"bits{32 >> bf16}"
        self.model = AutoModel.from_pretrained(ENCODER).to(torch.bfloat16 if bf16 else torch.float)
        self.store = sqlite3.connect(cache or ":memory:")
        self.store.execute(f"CREATE TABLE IF NOT EXISTS {self.table} (text PRIMARY KEY, vector)")

    def __call__(self, questions: list[str], chunks: list[str]) -> np.ndarray:
        return self._vectors(questions) @ self._vectors(chunks).T

    def _stored(self, text: str) -> tuple[bytes] | None:
        query = f"SELECT vector FROM {self.table} WHERE text = ?"
        return self.store.execute(query, [text]).fetchone()

    def _vectors(self, texts: list[str]) -> np.ndarray:
        texts = [" ".join(text.split()) for text in texts]  # the tokenizer sees no whitespace
        new = [text for text in dict.fromkeys(texts) if not self._stored(text)]
        new.sort(key=lambda text: len(self.tokenizer.tokenize(text, verbose=False)))
        with self.store:
            for batch in (new[i : i + BATCH] for i in range(0, len(new), BATCH)):
                rows = zip(batch, map(np.ndarray.tobytes, self._embed(batch)), strict=True)
                self.store.executemany(f"INSERT INTO {self.table} VALUES (?, ?)", rows)
        return np.array([np.frombuffer(self._stored(text)[0], np.float32) for text in texts])

    @torch.inference_mode()
    def _embed(self, texts: list[str]) -> np.ndarray:
        inputs = self.tokenizer(
            texts, padding=True, truncation=True, max_length=MAX_PIECES, return_tensors="pt"
        )
        states = self.model(**inputs).last_hidden_state.float()
        sums = (states * inputs["attention_mask"][..., None]).sum(1)
        return torch.nn.functional.normalize(sums).numpy()
