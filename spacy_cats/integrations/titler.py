"""Titles from a server that speaks OpenAI's chat API, such as Ollama or llama.cpp."""

import os
import re
import textwrap
import threading
import time
import warnings
from concurrent.futures import Future
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from ..errors import CatsError

_PROMPT = (
    "Here is one section of a longer text.\n\n{}\n\n"
    "Write a title of two to six words for this section, in its own language. "
    "Reply with the title alone."
)
_EXCERPTS = 4
_LONGEST = 100  # characters in a title
_PATIENCE = 3  # failures in a row, from a server that does answer
_REST = 600  # seconds for which a server that has failed is left alone
_NOT_SAID = re.compile(r"\A.*</think>|<think>.*|</?(?:h\d|p|section|title)>", re.DOTALL)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WRAPPED = re.compile(r"(?:#+ |(?i:\**title\**:\**) ?)(.*)|[\"“„«'*`]+([^\"“”]*?)[\"”“»'*`]+\.?")


class ServerTitler:
    """A `titler` that asks `model` at `url`, with the key in OPENAI_API_KEY if that is set.

    Where the server gives no title within `timeout` seconds, it warns and returns None, which
    keeps the offline title. Of a section over `max_chars`, evenly spread excerpts are sent.
    """

    def __init__(self, model: str, url: str, *, timeout: float = 60, max_chars: int = 6000) -> None:
        try:
            address = urlsplit(url or "")
            is_address = address.scheme in ("http", "https") and address.port != 0
        except ValueError:
            is_address = False
        if not is_address or not address.hostname or address.query or "@" in address.netloc:
            raise CatsError(
                "The titler needs its server's address, such as http://localhost:11434/v1, "
                "with no password or query. A key belongs in OPENAI_API_KEY."
            )
        if timeout <= 0 or max_chars < 100:
            raise CatsError("The titler needs a timeout over 0, and max_chars of 100 or more.")
        if not find_spec("openai"):
            raise CatsError('The titler needs openai. In the clone, run: pip install ".[titler]"')
        self.model, self.url, self.timeout, self.max_chars = model, url, timeout, max_chars
        self._is_local = address.hostname in ("localhost", "127.0.0.1", "::1")
        self._failures, self._rests_until = 0, 0.0
        self._limits: dict[str, Any] = {"max_tokens": 64, "temperature": 0}

    def __call__(self, text: str) -> str | None:
        if time.monotonic() < self._rests_until:
            return None
        import openai

        # The client's own timeout is for each read, so a trickle of bytes would outlast it.
        reply: Future[str] = Future()
        threading.Thread(target=self._answer, args=(text, reply), daemon=True).start()
        try:
            if title := _one_line(reply.result(self.timeout)):
                self._failures = 0
                return title
            self._fail("replied with no title")
        except (TimeoutError, openai.APITimeoutError):
            self._fail(f"gave no title in {self.timeout:g} seconds", lasting=True)
        except openai.APIConnectionError:
            self._fail("cannot be reached", lasting=True)
        except openai.APIStatusError as error:
            key = os.environ.get("OPENAI_API_KEY") or "\0"
            said = _CONTROLS.sub(" ", f"{error.status_code}: {error.body}".replace(key, "..."))[
                :200
            ]
            self._fail(f"refused ({said})", lasting=error.status_code in (401, 403, 404))
        except Exception as error:
            self._fail(f"does not speak OpenAI's chat API ({type(error).__name__})")
        return None

    def _answer(self, text: str, reply: Future[str]) -> None:
        try:
            reply.set_result(self._ask(_PROMPT.format(_fitted(text, self.max_chars))))
        except Exception as error:
            reply.set_exception(error)

    def _ask(self, prompt: str) -> str:
        import openai

        # Neither a redirect nor, for this machine, a proxy may take the text to another address.
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not self._is_local)
        key = os.environ.get("OPENAI_API_KEY") or "none"
        with openai.OpenAI(
            base_url=self.url, api_key=key, timeout=self.timeout, max_retries=0, http_client=http
        ) as client:
            try:
                answer = client.chat.completions.create(
                    model=self.model, messages=[{"role": "user", "content": prompt}], **self._limits
                )
            except openai.BadRequestError as error:
                if error.param not in self._limits:
                    raise
                self._limits = {}  # reasoning models take neither
                return self._ask(prompt)
        return answer.choices[0].message.content or ""

    def _fail(self, problem: str, *, lasting: bool = False) -> None:
        self._failures += 1
        outcome = "That section keeps its offline title."
        if lasting or self._failures >= _PATIENCE:
            self._rests_until = time.monotonic() + _REST
            outcome = f"All titles are the offline ones for the next {_REST // 60} minutes."
        warnings.warn(f"The titler {self.model} at {self.url} {problem}. {outcome}", stacklevel=3)


def _fitted(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    size = limit // _EXCERPTS - 3
    starts = (i * (len(text) - size) // (_EXCERPTS - 1) for i in range(_EXCERPTS))
    return "\n…\n".join(text[start : start + size] for start in starts)


def _one_line(reply: str) -> str:
    """The first line that is no preamble, without the marks that models put around a title."""
    lines = (
        " ".join(_CONTROLS.sub(" ", line).split()) for line in _NOT_SAID.sub("", reply).splitlines()
    )
    said = (line for line in lines if any(map(str.isalnum, line)) and line.rstrip("*")[-1] != ":")
    title = next(said, "")[: 5 * _LONGEST]
    while wrapped := _WRAPPED.fullmatch(title):
        title = (wrapped[1] or wrapped[2] or "").strip()
    return textwrap.wrap(title, _LONGEST)[0] if title else ""
