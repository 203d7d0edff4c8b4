import pytest

from ships import SPEED_RETROFIT, kestrel

UNDO = "/undo?ship=Kestrel"


@pytest.fixture
def undo(visitor, book):
    """A form that would be recorded. No test that takes it may write."""
    kestrel(book)
    head = book.head()
    yield {"token": visitor.token, "intent": "record", "seen": head[0]}
    assert book.head() == head


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "other.example:8105"])
def test_a_foreign_host_name_is_told_nothing(visitor, undo, host):
    for response in (
        visitor.client.get("/", headers={"Host": host}),
        visitor.client.post(UNDO, data=undo, headers={"Host": host}),
    ):
        assert response.status_code == 400
        assert response.text == "The workbench answers only as 127.0.0.1 or localhost."


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://localhost:9"])
def test_a_form_from_another_origin_is_refused_even_with_the_token(visitor, undo, origin):
    assert visitor.client.post(UNDO, data=undo, headers={"Origin": origin}).status_code == 403


@pytest.mark.parametrize("token", ["", "wrong", "é"])
def test_a_form_without_the_token_is_refused(visitor, undo, token):
    assert visitor.client.post(UNDO, data=undo | {"token": token}).status_code == 403


def test_the_token_of_another_run_is_refused(visitor, onlooker, undo):
    assert visitor.client.post(UNDO, data=undo | {"token": onlooker.token}).status_code == 403


def test_a_link_writes_nothing(visitor, undo):
    assert "Kestrel" in visitor.get("/undo", ship="Kestrel", **undo)


def test_read_only_quotes_but_offers_and_takes_no_writing(onlooker, undo):
    faster = {"was:speed": "3", "part:speed": "4"}
    assert f"Cr{SPEED_RETROFIT:,}" in onlooker.preview("/design", "Kestrel", faster)
    assert "read-only" in onlooker.lay_down("points", {"name": "Wren"}, status=403)
    for path in ("/design", "/undo", "/redo", "/commission", "/transfer", "/branch", "/merge"):
        assert "read-only" in onlooker.send(path, "Kestrel", faster, status=403)
        assert 'value="record"' not in onlooker.get(path, ship="Kestrel")


@pytest.mark.parametrize("path", ["/", "/dossier?ship=Kestrel", "/workbench.js", "/nowhere"])
def test_no_answer_may_be_framed_sniffed_or_cached(visitor, undo, path):
    headers = visitor.client.get(path).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Cache-Control"] == "no-store"
