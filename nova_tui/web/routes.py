"""The server's routes, and who may use each."""

import asyncio
import json
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from time import monotonic
from urllib.parse import parse_qs

from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from nova_tui.web.drawing import whole_page
from nova_tui.web.hub import PhoneHub, PhoneRequest
from nova_tui.web.limits import Limits, RateLimit
from nova_tui.web.request_checks import RequestChecks, address_of
from nova_tui.web.stream import EventStream

COOKIE = "nova-tui"
_COOKIE_SECONDS = 365 * 24 * 3600
_LONGEST_ID = 64
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATIC_FILES = {file.name: file for file in Path(__file__).with_name("static").iterdir()}
_OLD_LINK = "That link no longer works. Scan the new one, or type the code."


def site(hub: PhoneHub, hosts: Sequence[str], limits: Limits) -> ASGIApp:
    """The whole site. Only `hosts` are served, since another site could point its own name at this address."""
    middleware = [
        Middleware(RequestChecks, hub, limits),
        Middleware(TrustedHostMiddleware, hosts, www_redirect=False),
        Middleware(RequestBodyLimitMiddleware, limits.body_bytes),
    ]
    return Router(_Routes(hub, limits).all(), redirect_slashes=False, middleware=middleware)


class _Routes:
    def __init__(self, hub: PhoneHub, limits: Limits) -> None:
        self._hub, self._limits = hub, limits
        self._guesses = RateLimit(limits.wrong_codes_per_address, limits.wrong_codes_per_address / 60)
        self._all_guesses = RateLimit(limits.wrong_codes, limits.wrong_codes / 60)
        self._streams: list[EventStream] = []

    def all(self) -> list[Route]:
        packed = [Middleware(GZipMiddleware)]
        return [
            Route("/", self._page, middleware=packed),
            Route("/journal", self._journal, middleware=packed),
            Route("/j/{key}", self._join_by_link),
            Route("/j/{key}/qr.svg", self._qr_code),
            Route("/join", self._join_by_code, methods=["POST"]),
            Route("/join", self._back_to_page),
            Route("/events", self._events),
            Route("/act", self._act, methods=["POST"]),
            Route("/alive", self._alive, methods=["POST"]),
            Route("/static/{name}", self._static, middleware=packed),
        ]

    async def _page(self, request: Request) -> Response:
        device = self._hub.seats.device(request.cookies.get(COOKIE, ""))
        if not device:
            return _join_page()
        return HTMLResponse(whole_page("page.html", snapshot=self._hub.snapshot(device)).encode(errors="replace"))

    async def _journal(self, request: Request) -> Response:
        campaign = self._hub.players.campaign
        if campaign is None or not self._hub.seats.device(request.cookies.get(COOKIE, "")):
            return await self._back_to_page(request)
        return HTMLResponse(whole_page("journal.html", view=campaign.known.view).encode(errors="replace"))

    async def _back_to_page(self, request: Request) -> Response:
        return RedirectResponse("/", 303)

    async def _qr_code(self, request: Request) -> Response:
        import segno

        key = request.path_params["key"]
        if not self._hub.seats.is_key(key):
            return _join_page(_OLD_LINK, 403)
        picture, link = BytesIO(), str(request.url_for("_join_by_link", key=key))
        segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _join_by_link(self, request: Request) -> Response:
        if self._hub.seats.is_key(request.path_params["key"]) or self._hub.seats.device(
            request.cookies.get(COOKIE, "")
        ):
            return self._let_in(request)
        return _join_page(_OLD_LINK, 403)

    async def _join_by_code(self, request: Request) -> Response:
        code = parse_qs((await self._body(request)).decode(errors="replace")).get("code", [""])[0]
        address = address_of(request.scope)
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
            # A phone that slept may have left a dead stream behind.
            own[0].evict()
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
        """Starlette's `StaticFiles` reads in worker threads, whose 1.4 MB would put the phones over their budget."""
        file = _STATIC_FILES.get(request.path_params["name"])
        if file is None:
            raise HTTPException(404)
        return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])

    def _device(self, request: Request) -> str:
        device = self._hub.seats.device(request.cookies.get(COOKIE, ""))
        if not device:
            raise HTTPException(401, "Scan the GM's QR code, or type the code.")
        return device

    def _streams_of(self, device: str) -> list[EventStream]:
        return [stream for stream in self._streams if stream.device == device]

    async def _body(self, request: Request) -> bytes:
        try:
            return await asyncio.wait_for(request.body(), self._limits.request_seconds)
        except TimeoutError:
            raise HTTPException(408) from None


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
