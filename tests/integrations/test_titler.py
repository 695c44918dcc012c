import json
import pickle
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spacy_cats.errors import CatsError
from spacy_cats.integrations.titler import ServerTitler
from spacy_cats.titles.titles import Titles

pytest.importorskip("openai")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        reply = self.server.replies.pop(0)
        if reply is None:
            self.server.done.wait()
            return
        if isinstance(reply, str):
            reply = 200, {"choices": [{"message": {"role": "assistant", "content": reply}}]}
        self.send_response(reply[0])
        self.send_header("Content-Type", "application/json")
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", str(len(data := json.dumps(reply[1]).encode())))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies, server.done = [], [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.mark.parametrize(
    ("reply", "title"),
    [
        ('Here is a title:\n\n**"Rye bread"**\nI hope it helps.', "Rye bread"),
        ("<section>\n<p>Rye bread</p>\n<p>We bake.", "Rye bread"),
        ("<think>Wheat?\nNo.</think>\n# Title: Rye bread", "Rye bread"),
        ("Rye\x1b[2J & <b>\u20280:00 Wheat", "Rye [2J & <b>"),
        ('"Rye" or "wheat"', '"Rye" or "wheat"'),
        ("rye " * 900, " ".join(["rye"] * 25)),
    ],
)
def test_the_reply_is_one_line_of_text(server, reply, title):
    server.replies = [reply]
    assert ServerTitler("small", server.url)("We bake.") == title


def test_what_is_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "k-123")
    titler = pickle.loads(pickle.dumps(ServerTitler("small", server.url, max_chars=400)))
    server.replies = ["Bread"]
    titler("First. " + "We bake. " * 5000 + "Last.")
    [(path, key, body)] = server.requests
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer k-123", "small")
    prompt = body["messages"][0]["content"]
    assert "First." in prompt and "Last." in prompt and len(prompt) < 600


def test_limits_that_a_model_refuses_are_left_out(server):
    server.replies = [(400, {"error": {"param": "max_tokens"}}), "Bread"]
    assert ServerTitler("small", server.url)("We bake.") == "Bread"
    assert "max_tokens" not in server.requests[1][2]


@pytest.mark.parametrize(
    ("reply", "problem", "n_requests"),
    [
        (None, "no title in 1 seconds", 1),
        ((401, {"error": "k-123 is wrong"}), r"refused .*\.\.\. is wrong", 1),
        ((500, {}), "refused", 3),
        ((307, {}), "refused", 3),
        ((200, {}), "does not speak", 3),
        (" \n", "no title", 3),
    ],
)
def test_a_failing_server_is_named_and_left_alone(server, monkeypatch, reply, problem, n_requests):
    monkeypatch.setenv("OPENAI_API_KEY", "k-123")
    server.replies = [reply] * 5
    titler = ServerTitler("small", server.url, timeout=1 if reply is None else 30)
    with pytest.warns(UserWarning, match=problem):
        assert [titler("We bake.") for _ in range(5)] == [None] * 5
    assert [path for path, *_ in server.requests] == ["/v1/chat/completions"] * n_requests


def test_a_section_with_no_answer_keeps_its_offline_title(server, scored):
    doc = scored("We bake rye bread. We mend a flat tyre.")
    spans, server.replies = [doc[:5], doc[5:]], ["Baking", (500, {})]
    with pytest.warns(UserWarning, match="keeps its offline title"):
        titles = Titles(doc).of(spans, ServerTitler("small", server.url))
    assert titles == ["Baking", Titles(doc).of(spans)[1]]


@pytest.mark.parametrize("url", [None, "", "127.0.0.1:1", "http://me:pw@127.0.0.1", "http://["])
def test_an_address_must_be_named(url):
    with pytest.raises(CatsError, match="address"):
        ServerTitler("small", url)
