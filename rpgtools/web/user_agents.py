"""Names a browser well enough for a person to tell their own devices apart."""

import re

# The first match counts, because each browser also claims to be the ones below it.
BROWSERS = {
    "An app’s browser": r"; wv\)|FBAN|FBAV|Instagram|Line/|MicroMessenger",
    "Edge": r"Edg(A|iOS)?/",
    "Opera": r"OPR/|OPT/",
    "Samsung Internet": r"SamsungBrowser/",
    "Firefox": r"Firefox/|FxiOS/",
    "Chrome": r"Chrome/|CriOS/",
    "Safari": r"Safari/",
}
MACHINES = {
    "an iPhone": r"iPhone",
    "an iPad": r"iPad",
    "Android": r"Android",
    "a Chromebook": r"CrOS",
    "Windows": r"Windows",
    "a Mac or an iPad": r"Macintosh",  # an iPad asks for the desktop site as a Mac
    "Linux": r"Linux",
}


def describe(user_agent: str) -> str:
    """Such as "Safari on an iPhone", or nothing."""
    browser, machine = _first(BROWSERS, user_agent), _first(MACHINES, user_agent)
    return f"{browser or 'A browser'} on {machine}" if machine else browser


def _first(patterns: dict[str, str], text: str) -> str:
    return next((name for name, pattern in patterns.items() if re.search(pattern, text)), "")
