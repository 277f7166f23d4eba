"""What networks and fingers do to a request."""

from contextlib import contextmanager

# On iOS, only `pointerdown` tells a finger from a mouse, and a click's count stays at one.
IPHONE_TAP = """([x, y]) => {
  const target = document.elementFromPoint(x, y);
  const at = { bubbles: true, cancelable: true, clientX: x, clientY: y };
  const tap = [
    new PointerEvent("pointerdown", { ...at, pointerType: "touch" }),
    new PointerEvent("click", { ...at, pointerType: "mouse", detail: 1 }),
  ];
  // The second tap is made now, and so dated now, however long the test holds it back.
  const again = tap.map((event) => new PointerEvent(event.type, event));
  tap.forEach((event) => target.dispatchEvent(event));
  window.tapAgain = () => again.forEach((e) => document.elementFromPoint(x, y).dispatchEvent(e));
}"""


def _once(page, pattern, handle):
    """Handle the next POST to such an address. Returns a list, which then holds the result."""
    handled = []

    def first_post(route):
        if route.request.method != "POST" or handled:
            route.fallback()
        else:
            handled.append(None)
            handled[0] = handle(route) or True

    page.route(pattern, first_post)
    return handled


def _wait_for(page, handled):
    for _ in range(750):
        if handled and handled[0]:
            return handled[0]
        page.wait_for_timeout(20)
    raise TimeoutError("No such request was sent")


@contextmanager
def lost_request(page, pattern):
    """The POST that the block causes never arrives."""
    handled = _once(page, pattern, lambda route: route.abort())
    yield
    _wait_for(page, handled)


@contextmanager
def lost_reply(page, pattern):
    """The POST that the block causes arrives, and its reply does not."""
    handled = _once(page, pattern, lambda route: (route.fetch(), route.abort()))
    yield
    _wait_for(page, handled)


def no_word_of_arrival(page):
    """From now on, the page cannot find out what became of a press."""
    page.route("**/arrived/*/", lambda route: route.abort())


@contextmanager
def slow_reply(page, pattern):
    """The next POST's reply comes when the block ends. Yields a way to wait for that POST."""
    handled = _once(page, pattern, lambda route: (route, route.fetch()))
    yield lambda: _wait_for(page, handled)
    route, response = _wait_for(page, handled)
    route.fulfill(response=response)


@contextmanager
def unreachable(page, pattern):
    """Nothing sent to such an address arrives during the block."""
    page.route(pattern, lambda route: route.abort())
    yield
    page.unroute(pattern)


def _centre(control):
    control.evaluate("control => control.scrollIntoView({ block: 'center' })")
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def double_tap(control):
    """An iPhone's two taps on one spot. The block runs between them."""
    control.page.evaluate(IPHONE_TAP, _centre(control))
    yield
    control.page.evaluate("tapAgain()")


@contextmanager
def double_click(control):
    """A mouse's two clicks on one spot. The block runs between them."""
    mouse = control.page.mouse
    mouse.click(*_centre(control))
    yield
    mouse.down(click_count=2)
    mouse.up(click_count=2)
