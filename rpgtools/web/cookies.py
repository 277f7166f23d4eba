"""Cookies ignore ports, so two sites on one host share a jar. Each site has its own names in it.

Sharing a name would sign guests out for good: Django deletes a session cookie that it doesn't know.
"""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.middleware import SessionMiddleware
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone

# The names that version 0.1.0 gave every site. Today's names start with them.
SESSION = "rpgtools_session"
CSRF = "rpgtools_csrf"
# Takes the place of a session cookie that has been ended, so that pages can say what happened.
SIGNED_OUT = f"rpgtools_signed_out_{settings.SITE_TAG}"
SIGNED_OUT_AGE = 30 * 24 * 60 * 60  # as long as drafts are kept


class AdoptingSessionMiddleware(SessionMiddleware):
    """Also finds this site's session under a former name, as after an upgrade or a move.

    The cookie of that name is only read, because it may be another site's.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        jar = request.COOKIES
        if CSRF in jar:  # for a form that was open during the upgrade
            jar.setdefault(settings.CSRF_COOKIE_NAME, jar[CSRF])
        if settings.SESSION_COOKIE_NAME in jar:
            return
        keys = [key for name, key in jar.items() if name.startswith(SESSION) and key.isalnum()]
        known = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
        if keys and (ours := known.order_by("expire_date").last()):
            request.session = self.SessionStore(ours.pk)
            request.session.modified = True  # so that it is sent again, under today's name

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        session = response.cookies.get(settings.SESSION_COOKIE_NAME)
        if session is not None and not session.value:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                SIGNED_OUT, "1", SIGNED_OUT_AGE, secure=secure, httponly=True, samesite="Lax"
            )
        elif session is not None and SIGNED_OUT in request.COOKIES:
            response.delete_cookie(SIGNED_OUT, samesite="Lax")
        return response


def was_signed_out(request: HttpRequest) -> bool:
    had_session = request.COOKIES.keys() & {SIGNED_OUT, settings.SESSION_COOKIE_NAME}
    return bool(had_session) and not request.user.is_authenticated and request.session.is_empty()


class MessageStorage(CookieStorage):
    cookie_name = f"rpgtools_messages_{settings.SITE_TAG}"


def csrf_cookie(request: HttpRequest) -> dict[str, str]:
    """A context processor, for static/js/identity.js."""
    get_token(request)  # asking for the token is what sets the cookie
    return {"csrf_cookie": settings.CSRF_COOKIE_NAME}
