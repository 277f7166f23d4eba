// Each request says who is asking: this browser, by its CSRF token, and this page's seat and scene.
const identity = (() => {
  const { csrfCookie, seat, viewAs, side } = document.body.dataset;

  // Read at the last moment, because signing in changes the token for every tab.
  const token = () => csrfCookie && document.cookie.match(`(?:^|; )${csrfCookie}=(\\w+)`)?.[1];

  const headers = (seat) => ({ "X-CSRFToken": token() ?? "", ...(seat && { "X-Seat": seat }) });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    Object.assign(detail.headers, headers(seat));
    if (viewAs) detail.path = viewing(detail.path);
    if (side) detail.path = including(detail.path, "side", side);
  });

  document.addEventListener("submit", ({ target }) => {
    const field = target.elements.csrfmiddlewaretoken;
    if (field && token()) field.value = token();
  }, true);

  function including(address, name, value) {
    const url = new URL(address, location);
    url.searchParams.set(name, value);
    return url.pathname + url.search + url.hash;
  }
  const viewing = (address) => including(address, "as", viewAs);

  // "View as" is in the address, so that it holds in this tab alone. Its links and searches keep it.
  if (!viewAs) return { headers };

  function keepViewing() {
    for (const link of document.links) {
      const inCampaign = link.origin === location.origin && /^\/(c|sheet)\//.test(link.pathname);
      if (inCampaign) link.href = viewing(link.href);
    }
    // Choices that only redraw a form stay open, to see what the player would see.
    for (const field of document.querySelectorAll("form[method=post] :is(input, textarea)[name]:not([type=hidden])")) {
      if (field.matches("textarea, [type=text]")) field.readOnly = true;
      else if (field.form.matches("[data-saves]")) field.disabled = true;
    }
  }
  keepViewing();
  document.addEventListener("morphed", keepViewing);
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.method === "get") formData.set("as", viewAs);
  });
  return { headers };
})();
