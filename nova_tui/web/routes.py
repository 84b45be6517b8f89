"""What the server answers, and whom."""

import asyncio
import json
from collections.abc import Collection
from functools import cache
from pathlib import Path
from time import monotonic
from urllib.parse import parse_qs

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route, Router
from starlette.types import Message, Receive, Scope, Send

from nova_tui.web.hub import PhoneHub, PhoneRequest
from nova_tui.web.limits import Bucket, Limits
from nova_tui.web.pages import whole_page
from nova_tui.web.stream import EventStream

COOKIE = "nova-tui"
_COOKIE_SECONDS = 365 * 24 * 3600
_STATIC = {"phone.css": "text/css", "phone.js": "text/javascript", "icon.svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
_LONGEST_ID = 64


class Site:
    """The ASGI app. It turns away what is not meant for it before any route sees it."""

    def __init__(self, hub: PhoneHub, hosts: Collection[str], limits: Limits) -> None:
        """`hosts` are the values of `Host` that name this server."""
        self._hub, self._hosts, self._limits = hub, hosts, limits
        self._requests = Bucket(limits.request_burst, limits.requests_per_second)
        self._guesses = Bucket(limits.wrong_codes_per_address, limits.wrong_codes_per_address / 60)
        self._all_guesses = Bucket(limits.wrong_codes, limits.wrong_codes / 60)
        self._streams: list[EventStream] = []
        routes = [
            Route("/", self._page),
            Route("/j/{key}", self._join_by_link),
            Route("/join", self._join_by_code, methods=["POST"]),
            Route("/events", self._events),
            Route("/act", self._act, methods=["POST"]),
            Route("/alive", self._alive, methods=["POST"]),
            Route("/static/{name}", self._static),
        ]
        self._router = Router(routes, redirect_slashes=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, message["headers"] = True, [*message["headers"], *_HEADERS]
            await send(message)

        try:
            self._admit(scope)
            await self._router(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            if not isinstance(error, HTTPException):
                self._hub.note_bug(error)
                self._hub.on_change()
                error = HTTPException(500, "Something went wrong. Ask the GM.")
            if not started:
                refusal = PlainTextResponse(error.detail, error.status_code, {"connection": "close"})
                await refusal(scope, receive, send_with_headers)

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._requests.take(_address(scope)):
            raise HTTPException(429, "Too many requests. Wait a moment.")
        if (
            len(scope["raw_path"]) + sum(len(key) + len(value) for key, value in headers.raw)
            > self._limits.header_bytes
        ):
            raise HTTPException(431, "The request's headers are too large.")
        # A page elsewhere can point its own name at this address, or post here from a player's browser.
        if host not in self._hosts:
            raise HTTPException(421, "Use the link that the GM's screen shows.")
        origin = headers.get("origin", None if scope["method"] == "POST" else f"http://{host}")
        if origin != f"http://{host}":
            raise HTTPException(403, "That request came from another site.")

    async def _page(self, request: Request) -> Response:
        device = self._hub.seats.device(request.cookies.get(COOKIE, ""))
        if not device:
            return _join_page()
        return HTMLResponse(whole_page("page.html", snapshot=self._hub.snapshot(device)).encode(errors="replace"))

    async def _join_by_link(self, request: Request) -> Response:
        if self._hub.seats.is_key(request.path_params["key"]) or self._hub.seats.device(
            request.cookies.get(COOKIE, "")
        ):
            return self._let_in(request)
        return _join_page("That link no longer works. Scan the new one, or type the code.", 403)

    async def _join_by_code(self, request: Request) -> Response:
        code = parse_qs((await self._body(request)).decode(errors="replace")).get("code", [""])[0]
        address = _address(request.scope)
        if self._guesses.is_empty(address) or self._all_guesses.is_empty():
            return _join_page("Too many wrong codes. Wait a minute, or scan the QR code.", 429)
        if self._hub.seats.is_code(code):
            return self._let_in(request)
        self._guesses.take(address)
        self._all_guesses.take()
        return _join_page("That is not the code.", 403)

    def _let_in(self, request: Request) -> Response:
        """The secret is swapped for a cookie at once, so that it stays out of the history and of screenshots."""
        cookie = request.cookies.get(COOKIE, "")
        response = RedirectResponse("/", 303)
        cookie = cookie if self._hub.seats.device(cookie) else self._hub.seats.new_cookie()
        response.set_cookie(COOKIE, cookie, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
        return response

    async def _events(self, request: Request) -> Response:
        own = self._streams_of(self._device(request))
        if len(own) >= self._limits.streams_per_device:
            # A phone that slept may have left one behind.
            own[0].end()
        elif len(self._streams) >= self._limits.streams:
            raise HTTPException(503, "Too many screens are connected.")
        return EventStream(self._hub, request.cookies[COOKIE], self._limits, self._streams)

    async def _alive(self, request: Request) -> Response:
        for stream in self._streams_of(self._device(request)):
            stream.heard_at = monotonic()
        return Response(status_code=204)

    async def _act(self, request: Request) -> Response:
        self._device(request)
        asked = _read_request(await self._body(request))
        # Checked again, since the GM may have changed the code while the body was on its way.
        device = self._device(request)
        reply = self._hub.handle(device, asked)
        return JSONResponse({"message": reply.message, "view": self._hub.snapshot(device)._asdict()}, reply.status)

    async def _static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in _STATIC:
            raise HTTPException(404)
        return Response(_static_file(name), media_type=_STATIC[name])

    def _device(self, request: Request) -> str:
        device = self._hub.seats.device(request.cookies.get(COOKIE, ""))
        if not device:
            raise HTTPException(401, "Scan the GM's QR code, or type the code.")
        return device

    def _streams_of(self, device: str) -> list[EventStream]:
        return [stream for stream in self._streams if stream.device == device]

    async def _body(self, request: Request) -> bytes:
        body, too_large = b"", HTTPException(413, "That is too long.")
        if int(request.headers.get("content-length", 0)) > self._limits.body_bytes:
            raise too_large
        try:
            async with asyncio.timeout(self._limits.request_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self._limits.body_bytes:
                        raise too_large
        except TimeoutError:
            raise HTTPException(408) from None
        return body


def _address(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def _join_page(message: str = "", status: int = 200) -> Response:
    return HTMLResponse(whole_page("join.html", message=message), status)


def _read_request(body: bytes) -> PhoneRequest:
    try:
        data = json.loads(body)
        values = data.get("values", [])
        texts = [data["id"], data["view"], data["do"], *values]
        if isinstance(values, list) and all(isinstance(text, str) for text in texts):
            # Half of a surrogate pair is valid in JSON, but could be neither saved nor sent back.
            "".join(texts).encode()
            if 0 < len(data["id"]) <= _LONGEST_ID:
                return PhoneRequest(data["id"], data["view"], data["do"], tuple(values))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        pass
    raise HTTPException(400, "That is not a request that this page makes.")


@cache
def _static_file(name: str) -> bytes:
    return (Path(__file__).with_name("static") / name).read_bytes()
