// A portrait is sent as soon as it is chosen, and its crop is shown as the sliders move.
(() => {
  const CHOOSER = ".portrait-field [type=file]";
  const chooserOf = (form) => document.querySelector(`${CHOOSER}[form="${form.getAttribute("id")}"]`);

  function say(chooser, words, look = "help") {
    const field = chooser.closest(".portrait-field");
    if (words) field.querySelector("[role=alert]")?.remove();
    const status = field.querySelector("[role=status]");
    if (status.textContent !== words) Object.assign(status, { textContent: words, className: words && look });
  }

  const hush = (chooser) => chooser.closest(".portrait-field").querySelector(".error[role=status]") && say(chooser, "");

  function send(chooser) {
    const [file] = chooser.files;
    if (!file) return;
    if (file.size > Number(chooser.dataset.limit)) {
      chooser.value = "";
      return say(chooser, chooser.dataset.tooLarge, "error");
    }
    chooser.form.requestSubmit(chooser.closest(".portrait-field").querySelector("[value=upload]"));
    chooser.value = ""; // the press has taken the file along, and the same one may be chosen again
  }
  document.addEventListener("change", ({ target }) => target.matches(CHOOSER) && send(target));
  document.querySelectorAll(CHOOSER).forEach(send); // it may have been chosen while this was loading

  // In other fields Enter presses a button. Here it must open the browser's chooser.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches(CHOOSER)) event.stopPropagation();
  }, true);

  document.addEventListener("submit", (event) => (event.file = chooserOf(event.target)?.files[0]), true);
  document.addEventListener("form:sending", ({ detail: { event, parameters } }) => {
    if (event?.file) parameters.set("file", event.file);
  });

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr, requestConfig } }) => {
    if (requestConfig.request?.button) for (const each of document.querySelectorAll(CHOOSER)) hush(each);
    if (elt.id === "crop" || requestConfig.triggeringEvent?.file) xhr.timeout = 0; // it may wait its turn
    if (!requestConfig.triggeringEvent?.file) return;
    const tell = (words) => chooserOf(elt) && say(chooserOf(elt), words);
    tell("Sending…");
    // In quarters, so that a screen reader does not read out every step.
    xhr.upload.addEventListener("progress", ({ loaded, total }) => {
      const percent = Math.floor((4 * loaded) / total) * 25;
      if (percent) tell(percent < 100 ? `Sending… ${percent}%` : "Sent. Preparing the picture…");
    });
    xhr.addEventListener("loadend", () => tell(""));
  });

  // The frame's side is 1. The server cuts the same square: see `_thumbnail` in decoder.py.
  function measure(form) {
    const image = form.querySelector("img");
    const [width, height] = ["width", "height"].map((name) => Number(image.getAttribute(name)));
    const scale = form.elements.zoom.value / 100 / Math.min(width, height);
    return { image, width: width * scale, height: height * scale };
  }

  function preview() {
    const form = document.getElementById("crop");
    if (!form) return;
    const { image, width, height } = measure(form);
    Object.assign(image.style, {
      width: `${width * 100}%`,
      height: `${height * 100}%`,
      left: `${(1 - width) * form.elements.across.value}%`,
      top: `${(1 - height) * form.elements.down.value}%`,
    });
  }
  for (const name of ["input", "morphed"]) document.addEventListener(name, preview);

  // Dragging the picture is another way to move the sliders.
  document.addEventListener("pointerdown", (start) => {
    const frame = start.target.closest(".crop-frame");
    if (!frame) return;
    const form = frame.closest("form");
    const { across, down } = form.elements;
    const { width, height } = measure(form);
    const from = [Number(across.value), Number(down.value)];
    const percent = (pixels, length) => (length > 1 ? (100 * pixels) / frame.offsetWidth / (length - 1) : 0);
    frame.setPointerCapture(start.pointerId);
    frame.onpointermove = ({ clientX, clientY }) => {
      across.value = from[0] - percent(clientX - start.clientX, width);
      down.value = from[1] - percent(clientY - start.clientY, height);
      for (const slider of [across, down]) slider.dispatchEvent(new Event("input", { bubbles: true }));
    };
    frame.onlostpointercapture = () => (frame.onpointermove = null);
  });
})();
