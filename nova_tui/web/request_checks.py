"""The checks on every request that Starlette has no middleware for."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nova_tui.web.hub import PhoneHub
from nova_tui.web.limits import Limits, RateLimit

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class RequestChecks:
    """Refuses floods, large headers and other sites; adds the security headers; reports a bug to the GM."""

    def __init__(self, app: ASGIApp, hub: PhoneHub, limits: Limits) -> None:
        self._app, self._hub, self._limits = app, hub, limits
        self._requests = RateLimit(limits.request_burst, limits.requests_per_second)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._admit(scope)
            await self._app(scope, receive, send_with_headers)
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
        if not self._requests.take(address_of(scope)):
            raise HTTPException(429, "Too many requests. Wait a moment.")
        head = (scope["raw_path"], scope["query_string"], *(part for header in headers.raw for part in header))
        if sum(map(len, head)) > self._limits.header_bytes:
            raise HTTPException(431, "The request's headers are too large.")
        # Without this check, another site's page could post here from a player's browser.
        own = f"http://{headers.get('host', '').lower()}"
        if headers.get("origin", None if scope["method"] == "POST" else own) != own:
            raise HTTPException(403, "That request came from another site.")


def address_of(scope: Scope) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""
