// Each request says who is asking: this browser, by its CSRF token, and this page's seat.
(() => {
  const { csrfCookie, seat } = document.body.dataset;

  // Read at the last moment, because signing in changes the token for every tab.
  const token = () => csrfCookie && document.cookie.match(`(?:^|; )${csrfCookie}=(\\w+)`)?.[1];

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRFToken"] = token() ?? "";
    if (seat) detail.headers["X-Seat"] = seat;
  });

  document.addEventListener("submit", ({ target }) => {
    const field = target.elements.csrfmiddlewaretoken;
    if (field && token()) field.value = token();
  }, true);
})();
