"""What every request must pass: a known host name, our own origin, the token if there is one, and a size limit."""

import re
from dataclasses import dataclass
from hmac import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "[::1]"})
MAX_BODY_MB = 10
MAX_UPLOAD_MB = 200

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cache-Control": "no-cache, private",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """Host names are spelled as in a Host header, in lower case and without the port."""

    hosts: frozenset[str] = LOOPBACK_NAMES
    token: str | None = None


@dataclass
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        try:
            _check_source(request, self.access.hosts)
            respond = _check_token(request, self.access.token) or self.app
            receive = _limited(request, receive)
        except HTTPException as refusal:
            respond = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
        return await respond(scope, receive, send_with_headers)


def _check_source(request: Request, hosts: frozenset[str]) -> None:
    """Keep out other sites that the user has open, also those that point their own name at this machine."""
    host = request.headers.get("host", "").lower()
    if re.sub(r":\d+$", "", host) not in hosts:
        raise HTTPException(400, "This server does not answer to that host name. Add it with --allow-host.")
    origin = request.headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        raise HTTPException(403, "This server does not answer requests from other sites.")


def _check_token(request: Request, token: str | None) -> Response | None:
    """Let the request through, or trade the token in a sign-in link for a cookie, which takes it out of the address."""
    if token is None or request.scope["path"] == "/api/health":
        return None
    cookie = f"relwhy-{request.scope['server'][1]}"  # Browsers share cookies between the ports of one host.
    if request.scope["path"] == "/" and _same(request.query_params.get("token"), token):
        response = RedirectResponse("/", 303)
        response.set_cookie(cookie, token, httponly=True, samesite="lax", secure=request.scope["scheme"] == "https")
        return response
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if (scheme.lower() == "bearer" and _same(bearer, token)) or _same(request.cookies.get(cookie), token):
        return None
    message = "This server needs its token. Open the link that it printed, or send 'Authorization: Bearer TOKEN'."
    raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def _same(offered: str | None, token: str) -> bool:
    return offered is not None and compare_digest(offered.encode(), token.encode())


def _limited(request: Request, receive: Receive) -> Receive:
    """Refuse a long body by its announced length, or else as soon as too much of it has come."""
    limit = MAX_UPLOAD_MB if request.scope["path"] == "/api/documents" else MAX_BODY_MB
    received = 0

    def check(size: int) -> None:
        if size > limit * 1_000_000:
            raise HTTPException(413, f"The request is larger than the limit of {limit} MB. Send it in smaller parts.")

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(request.headers.get("content-length", 0)))
    return counting
