"""Listening: the socket, who may reach it, and the address to tell the user."""

import re
import secrets
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from fastapi import FastAPI

from relwhy.errors import InputError
from relwhy.web.guard import LOOPBACK_NAMES, Access


def access_for(host: str, names: Sequence[str] = (), token: str | None = None) -> Access:
    """A server that others can reach, directly or through a proxy, always has a token."""
    for name in names:
        if not re.fullmatch(r"[\w.-]+", name) and not _is_address(name):
            raise InputError(f"--allow-host {name}: give a bare name such as kb.example.org, with no http:// or port.")
    if _is_wildcard(host) and not names:
        raise InputError(f"--host {host!r} listens on every address. Name this machine with --allow-host NAME.")
    if token is not None and not re.fullmatch(r"[\w.~-]+", token, re.ASCII):
        raise InputError("The token may hold only letters, digits and the signs - _ . ~")
    private = not names and (host == "localhost" or (_is_address(host) and ip_address(host).is_loopback))
    hosts = LOOPBACK_NAMES | {_in_url(name) for name in (host, *names) if not _is_wildcard(name)}
    return Access(hosts, token or (None if private else secrets.token_urlsafe(24)))


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error


def url_of(name: str, listener: socket.socket) -> str:
    return f"http://{_in_url(name)}:{listener.getsockname()[1]}"


def run(app: FastAPI, listener: socket.socket) -> None:
    # Without this, each reply on a kept connection waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app, ws="none", log_level="warning", access_log=False, server_header=False, timeout_graceful_shutdown=5
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _is_wildcard(host: str) -> bool:
    return not host or (_is_address(host) and ip_address(host).is_unspecified)


def _in_url(name: str) -> str:
    return f"[{name.lower()}]" if ":" in name else name.lower()
