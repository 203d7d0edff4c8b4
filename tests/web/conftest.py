import re

import pytest

from keelbook.cli.web.app import create_app


class Visitor:
    """Sends forms as the workbench's own pages would."""

    def __init__(self, location, **settings):
        app = create_app(location, author="referee", **settings)
        app.testing = True
        self.client, self.token = app.test_client(), app.config["FORM_TOKEN"]

    def get(self, path, status=200, **query):
        response = self.client.get(path, query_string=query)
        assert response.status_code == status, response.text
        return response.text

    def seen(self, ship):
        return re.search(r'name="seen" value="(\d+)"', self.get("/transfer", ship=ship))[1]

    def send(self, path, ship, fields=None, *, intent="record", status=303, seen=None):
        form = {"token": self.token, "intent": intent, "seen": seen or self.seen(ship)}
        response = self.client.post(path, query_string={"ship": ship}, data=form | (fields or {}))
        assert response.status_code == status, response.text
        return self.client.get(response.location).text if status == 303 else response.text

    def preview(self, path, ship, fields=None):
        return self.send(path, ship, fields, intent="live", status=200)

    def lay_down(self, system, fields, status=303):
        form = {"token": self.token} | fields
        response = self.client.post("/", query_string={"system": system}, data=form)
        assert response.status_code == status, response.text
        return self.client.get(response.location).text if status == 303 else response.text


@pytest.fixture
def visitor(location):
    return Visitor(location)


@pytest.fixture
def onlooker(location):
    return Visitor(location, read_only=True)
