"""Links that are meant for another device."""

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def shareable(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(path)


def qr_code(url: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
