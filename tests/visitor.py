"""Someone using a real server over plain sockets: cookies, forms and the live stream."""

import html
import http.client
import re
import secrets
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

PATIENCE = 60  # seconds; only a failing test waits this long


class Visitor:
    def __init__(self, port, headers=None, connect=None):
        self.cookies, self.headers = SimpleCookie(), headers or {}
        self.csrf_cookie = ""  # its name, which differs from site to site
        self.connect = connect or (
            lambda: http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        )

    def send(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        connection = self.connect()
        connection.request(
            method, path, body, {"Cookie": cookies, **self.headers, **(headers or {})}
        )
        return connection

    def open(self, *arguments, **options):
        connection = self.send(*arguments, **options)
        response = connection.getresponse()
        response.connection = connection
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
            if cookie.startswith("rpgtools_csrf"):
                self.csrf_cookie = cookie.partition("=")[0]
        return response

    def cookie(self, kind):
        (found,) = [each for name, each in self.cookies.items() if f"rpgtools_{kind}_" in name]
        return found

    def request(self, *arguments, **options):
        response = self.open(*arguments, **options)
        response.text = response.read().decode(errors="replace")
        response.connection.close()
        return response

    def get(self, path, **headers):
        return self.request("GET", path, headers=headers)

    def post(self, path, htmx=False, **fields):
        return self.request("POST", path, *self._form(htmx, fields))

    def post_and_hang_up(self, path, **fields):
        self.send("POST", path, *self._form(True, fields)).close()

    def _form(self, htmx, fields):
        if self.csrf_cookie not in self.cookies:
            self.get("/")
        fields = {"csrfmiddlewaretoken": self.cookies[self.csrf_cookie].value, **fields}
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        if htmx:
            headers["HX-Request"] = "true"
        return urlencode(fields, doseq=True), headers

    def create(self, system="brawn", name="The Test"):
        """Start a campaign. Returns its invitation, as the page gives it."""
        self._arrive(self.post("/", name=name, your_name="Gail", system=system))
        return re.search(r'value="(http[^"]+/join/[^"]+)"', self.get(self.table).text)[1]

    def follow(self, link, name=""):
        """Accept an invitation, or take a seat link."""
        return self._arrive(self.post(urlsplit(link).path, your_name=name))

    def _arrive(self, response):
        assert response.status == 302, response.text
        self.table = response.headers["Location"]
        return self

    def say(self, message, key=None):
        fields = {"message": message, "audience": "table", "key": key or secrets.token_hex(12)}
        return self.post(f"{self.table}say/", htmx=True, do="send", **fields)

    def listen(self):
        """The stream, from the campaign's first entry."""
        return Stream(self.open("GET", f"{self.table}stream/"))


class Stream:
    def __init__(self, response):
        self.response, self.entries, self.events = response, [], []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.connection.close()

    def read(self):
        """The next event's name, or None once the server has ended the stream."""
        fields = {}
        while line := self.response.readline().decode().rstrip("\n"):
            name, _, value = line.partition(": ")
            fields[name] = fields.get(name, "") + value
        self.events.append(fields.get("event"))
        if self.events[-1] == "entry":
            words = html.unescape(re.sub(r"<[^>]+>", " ", fields["data"]))
            self.entries.append((fields["id"], " ".join(words.split())))
        return self.events[-1]

    def until(self, words, beats=1):
        """The entries so far, once one says this. By default, before any heartbeat is due."""
        while not any(words in said for _, said in self.entries):
            assert self.read(), f"The stream ended before “{words}”"
            assert self.events.count("beat") <= beats, f"Nothing woke the stream for “{words}”"
        return self.entries

    def ends(self):
        while self.read():
            if self.events.count("beat") > 1:
                return False
        return True
