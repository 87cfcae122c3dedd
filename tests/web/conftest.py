import shutil
import time
from contextlib import ExitStack
from threading import Thread

import pytest
import uvicorn
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from relwhy.web import listening
from relwhy.web.app import create_app
from relwhy.web.guard import Access
from relwhy.web.readers import Readers
from relwhy.web.server import Server

LOCAL = Access()
OFFLINE = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"


@pytest.fixture
def app(tmp_path):
    def app(project=None, access=LOCAL, **readers):
        return create_app(Server(project, Readers(project, threads=1, **readers), tmp_path / "corrections"), access)

    return app


@pytest.fixture
def connect(app):
    """A client that calls the app in this process, with no socket."""
    return lambda *parts, **readers: TestClient(app(*parts, **readers), base_url="http://localhost:8421")


@pytest.fixture
def client(connect, project):
    return connect(project)


@pytest.fixture
def finish():
    def finish(client, reply):
        task = reply.raise_for_status().json()
        while task["state"] in ("waiting", "running"):
            time.sleep(0.05)
            task = client.get(f"/api/tasks/{task['id']}").json()
        return task

    return finish


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[f"--{flag}" for flag in OFFLINE.split()])


@pytest.fixture
def visit(browser, app):
    """Serves an app on loopback and opens it. A script error, a policy breach or a foreign request fails the test."""
    faults = []

    def visit(*parts, path="/", **readers):
        listener = listening.listen("127.0.0.1", 0)
        url = listening.url_of("127.0.0.1", listener)
        server = uvicorn.Server(uvicorn.Config(app(*parts, **readers), ws="none", log_level="warning"))
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)

        page = stack.enter_context(browser.new_context(base_url=url)).new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
        page.goto(path)
        return page

    with ExitStack() as stack:
        yield visit
    assert faults == []
