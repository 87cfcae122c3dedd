"""Every refusal is {"detail": a message that says what to fix}."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import msgspec
from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute

from relwhy.errors import InputError
from relwhy.project import EditedMeanwhile


class StrictRequest(Request):
    async def json(self) -> Any:
        """Unlike the standard library, msgspec refuses NaN and half an emoji, which nothing after it could store."""
        try:
            return msgspec.json.decode(await self.body())
        except (ValueError, RecursionError) as error:
            raise HTTPException(400, f"The body is not JSON in UTF-8: {error}") from error


class StrictRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            return await handle(StrictRequest(request.scope, request.receive))

        return handle_strictly


def _refusing(status: int) -> Callable[[Request, Exception], Awaitable[Response]]:
    async def refuse(request: Request, error: Exception) -> Response:
        return JSONResponse({"detail": str(error)}, status)

    return refuse


async def _invalid(request: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return JSONResponse({"detail": "Send the body as JSON, with 'Content-Type: application/json'."}, 415)
    first = error.errors()[0]
    return JSONResponse({"detail": f"{'.'.join(map(str, first['loc']))}: {first['msg']}."}, 422)


HANDLERS: dict[Any, Any] = {
    RequestValidationError: _invalid,
    InputError: _refusing(422),
    EditedMeanwhile: _refusing(409),
    OSError: _refusing(503),
}
