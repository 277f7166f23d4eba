// Hears the campaign's news: from the stream, or by polling for as long as that does not work.
// Either way, the rest of the page gets a "news" event whose detail lists { name, data }.
(() => {
  const status = document.getElementById("connection");
  if (!status) return; // a page of no campaign
  const PATIENCE_MS = 2500;
  const POLL_MS = 2000;
  const CHECK_MS = 1000; // before a poll checks on a stream that is in doubt
  const SILENCE_MS = 20000; // the server speaks at least every 15 seconds

  // What this page has heard so far. One that shows no entries has no `after`.
  const { after, revision } = status.dataset;
  const { seat, viewAs, side } = document.body.dataset;
  const position = new URLSearchParams({ revision, seat });
  position.set(...(after === undefined ? ["log", "no"] : ["after", after]));
  if ("patches" in status.dataset) position.set("patches", "yes");
  if (viewAs) position.set("as", viewAs);
  if (side) position.set("side", side);

  let source, watchdog, streamTimer, pollTimer;
  let streaming = false;
  let failures = 0;
  let pollTook = 0;
  let told = 0; // how often there has been news; an answer that was overtaken by some is dropped

  function show(state, text) {
    const unremarkable = status.hasAttribute("data-quiet") && state !== "down";
    const shown = unremarkable ? "" : text;
    status.dataset.state = state;
    if (status.textContent !== shown) status.textContent = shown;
  }
  const showDown = () => show("down", navigator.onLine ? "Reconnecting" : "Offline");

  function tell(events) {
    if (!events.length) return;
    told++;
    for (const { name, data, id } of events) {
      if (name === "entry" || name === "elsewhere") position.set("after", id);
      if (name === "reset") position.set("after", "");
      if (name === "stale" || name === "patch") position.set("revision", data.split(" ", 1)[0]);
    }
    document.dispatchEvent(new CustomEvent("news", { detail: events }));
  }

  function parse(text) {
    return text.split("\n\n").filter(Boolean).map((block) => {
      const field = (name) => block.split("\n")
        .filter((line) => line.startsWith(`${name}: `))
        .map((line) => line.slice(name.length + 2))
        .join("\n");
      return { name: field("event"), data: field("data"), id: field("id") };
    });
  }

  function closeStream() {
    source?.close();
    streaming = false;
    clearTimeout(watchdog);
    clearTimeout(streamTimer);
  }

  // A proxy may accept the stream and hold its events back, so it counts only once it says "ready".
  function openStream() {
    closeStream();
    const waiting = [];
    const opened = performance.now();
    source = new EventSource(`${status.dataset.stream}?${position}`);
    source.onerror = fallBack;
    source.addEventListener("poll", fallBack);
    watchdog = setTimeout(fallBack, PATIENCE_MS + 2 * pollTook);
    for (const name of ["beat", "ready", "entry", "amend", "elsewhere", "reset", "stale", "patch", "gone"]) {
      source.addEventListener(name, ({ data, lastEventId }) => {
        if (name === "ready") {
          streaming = true;
          // Later events may have pushed it out of a proxy's buffer, and be stuck there themselves.
          if (failures || performance.now() - opened > CHECK_MS / 2) setTimeout(poll, CHECK_MS);
        } else if (name !== "beat") {
          waiting.push({ name, data, id: lastEventId });
        }
        if (!streaming) return;
        failures = 0;
        clearTimeout(pollTimer);
        clearTimeout(watchdog);
        watchdog = setTimeout(fallBack, SILENCE_MS);
        show("live", "Live");
        tell(waiting.splice(0));
      });
    }
  }

  function fallBack() {
    closeStream();
    streamTimer = setTimeout(openStream, Math.min(250 * 2 ** failures++, 6000) * (1 + Math.random()));
    poll();
  }

  // The events since `position`, or null if the server could not be reached.
  async function fetchNews() {
    try {
      const answer = await fetch(`${status.dataset.poll}?${position}`, { signal: AbortSignal.timeout(20000) });
      if (!answer.headers.has("X-Rpgtools")) return null; // a proxy or a captive portal answered
      if (answer.status === 404) return [{ name: "gone" }];
      return answer.ok ? parse(await answer.text()) : null;
    } catch {
      return null;
    }
  }

  async function poll() {
    clearTimeout(pollTimer);
    const [before, started] = [told, performance.now()];
    const slow = setTimeout(() => streaming || showDown(), PATIENCE_MS);
    const events = await fetchNews();
    clearTimeout(slow);
    const missed = told === before && events?.length;
    if (missed) tell(events);
    if (document.hidden) return;
    if (streaming) return missed && fallBack(); // the stream is open, but nothing comes through
    if (events) show("polling", "Live");
    else showDown();
    // A server that is struggling gets fewer requests, and longer to open the stream.
    pollTook = events ? performance.now() - started : 0;
    clearTimeout(pollTimer);
    pollTimer = setTimeout(poll, Math.max(POLL_MS, 3 * pollTook));
  }

  // One's own action must show at once. Without a stream, its reply brings the news along.
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb !== "post") return;
    const before = told;
    if (!streaming) xhr.setRequestHeader("X-Position", position);
    xhr.addEventListener("load", () => {
      const news = xhr.responseText.match(/<!--news (\S*)-->$/)?.[1];
      if (news && told === before) tell(parse(decodeURIComponent(news)));
      else if (news) poll();
      else if (news === undefined && requestConfig.triggeringEvent?.type === "submit") {
        setTimeout(() => told === before && poll(), CHECK_MS);
      }
    });
  });

  function stop() {
    closeStream();
    clearTimeout(pollTimer);
  }

  function start() {
    stop();
    if (document.hidden) return show("paused", "Paused"); // browsers allow six connections to a site
    show("connecting", "Connecting");
    openStream();
  }

  document.addEventListener("visibilitychange", start);
  window.addEventListener("online", start);
  window.addEventListener("offline", () => document.hidden || fallBack());
  window.addEventListener("pagehide", stop);
  window.addEventListener("pageshow", start);
})();
