"""The routes, the pages and the guard, put together."""

import mimetypes
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from relwhy.web.guard import Access, Guard
from relwhy.web.refusals import HANDLERS
from relwhy.web.routes import documents, facts, history, reading, review, rules, sentence, status
from relwhy.web.server import Server

STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True, slots=True)
class Refusal:
    detail: str


def create_app(server: Server, access: Access) -> FastAPI:
    app = FastAPI(
        title="relwhy",
        summary="Find relations in text, see why each is believed, and correct the reason.",
        version=version("relwhy"),
        docs_url=None,  # FastAPI's own pages load their scripts from the internet.
        redoc_url=None,
        exception_handlers=HANDLERS,
        responses={"4XX": {"model": Refusal, "description": "Refused. The message says what to fix."}},
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.server = server
    app.add_middleware(Guard, access=access)
    for module in (reading, status, sentence, review, facts, rules, documents, history):
        app.include_router(module.router, prefix="/api")

    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and modules then fail.
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_route("/", lambda _: FileResponse(STATIC / "index.html"))
    app.add_route("/docs", lambda _: RedirectResponse("/#/api"))
    return app
