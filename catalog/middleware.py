"""What every request and response passes through."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = respond(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware


def client_address(request: HttpRequest) -> str:
    """Only what our own proxies appended to X-Forwarded-For can be trusted."""
    forwarded = request.headers.get("X-Forwarded-For", "")
    if settings.PROXIES and forwarded:
        return forwarded.split(",")[-settings.PROXIES :][0].strip()
    return str(request.META.get("REMOTE_ADDR", ""))
