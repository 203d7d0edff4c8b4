import re
import secrets

import pytest
from jinja2 import BytecodeCache

from keelbook.cli.web.app import create_app


class Compiled(BytecodeCache):
    """Each test has its own application, and need not compile the templates again."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


COMPILED = Compiled()


class Visitor:
    """Sends forms as the workbench's own pages would."""

    def __init__(self, location, **settings):
        app = create_app(location, author="referee", **settings)
        app.testing, app.jinja_env.bytecode_cache = True, COMPILED
        self.players = app.config["PLAYERS"]
        self.client, self.token = app.test_client(), app.config["FORM_TOKEN"]

    def get(self, path, status=200, **query):
        response = self.client.get(path, query_string=query)
        assert response.status_code == status, response.text
        return response.text

    def seen(self, ship):
        page = self.get("/design", ship=ship) if self.players else self.get("/import_text")
        return re.search(r'name="seen" value="(\d+)"', page)[1]

    def form(self, ship, fields=None, intent="record"):
        own = {"token": self.token, "key": secrets.token_hex(8), "seen": self.seen(ship)}
        return own | {"intent": intent} | (fields or {})

    def post(self, path, form, status=303, **query):
        origin = {"Origin": "http://localhost"}
        response = self.client.post(path, query_string=query, data=form, headers=origin)
        assert response.status_code == status, response.text
        if status == 303:
            response = self.client.get(response.location)
            assert response.status_code == 200, response.text
        return response.text

    def send(self, path, ship, fields=None, *, intent="record", status=303, seen=None):
        form = self.form(ship, fields, intent) | ({"seen": seen} if seen else {})
        return self.post(path, form, status, ship=ship)

    def preview(self, path, ship, fields=None):
        return self.send(path, ship, fields, intent="preview", status=200)

    def lay_down(self, system, fields, status=303):
        return self.post("/new", self.form(None, fields), status, system=system)


@pytest.fixture
def visitor(location):
    return Visitor(location)


@pytest.fixture
def restarted(location):
    return Visitor(location)


@pytest.fixture
def onlooker(location):
    return Visitor(location, read_only=True)


@pytest.fixture
def party(location):
    return Visitor(location, players=True, owners=["Tern"])


@pytest.fixture
def player(location):
    return Visitor(location, players=True)
