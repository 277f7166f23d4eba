// A chime and a buzz when the reader is asked to act, if they have turned it on for this device.
(() => {
  const button = document.getElementById("chime");
  const OWN_ACTION_MS = 3000;
  let on, audio, known;
  let acted = -Infinity;
  const recount = () => on && document.dispatchEvent(new Event("recount"));

  function ring() {
    navigator.vibrate?.([80, 60, 80]);
    if (audio?.state !== "running") return;
    [660, 880].forEach((frequency, place) => {
      const [tone, level, at] = [new OscillatorNode(audio, { frequency }), new GainNode(audio), audio.currentTime + place * 0.15];
      level.gain.setValueAtTime(0.2, at).exponentialRampToValueAtTime(0.001, at + 0.6);
      tone.connect(level).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.6);
    });
  }

  function turn(wanted) {
    button.setAttribute("aria-pressed", (on = wanted));
    recount();
  }
  // A browser lets a page make a sound only after a tap on it.
  const wake = () => on && (audio ??= new AudioContext()).resume();

  if (!button) return;
  try {
    turn(!!localStorage.chime);
  } catch {} // with storage refused, the choice lasts as long as the page
  button.addEventListener("click", () => {
    known = null;
    turn(!on);
    if (on) wake().then(ring);
    try {
      localStorage.chime = on ? "on" : "";
    } catch {}
  });
  document.addEventListener("click", wake);
  document.addEventListener("submit", ({ target }) => target.id !== "say" && (acted = performance.now()));
  document.addEventListener("stale", recount);
  document.addEventListener("patched", ({ detail: ids }) => ids.includes("queue") && recount());
  document.addEventListener("asked", ({ detail: asks }) => {
    if (on && known && asks.some((key) => !known.includes(key)) && performance.now() > acted + OWN_ACTION_MS) ring();
    known = asks;
  });
})();
