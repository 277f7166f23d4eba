// The upload form: how far the file has got, and a refusal before sending one that is too large.
(() => {
  const part = (selector) => document.querySelector(`#upload ${selector}`);
  const ASK_EVERY_MS = 1000;

  function show(words, share) {
    part("#upload-progress").hidden = false;
    part("progress").value = share;
    // Only a new stage is written, so that a screen reader does not repeat it every second.
    if (part("[role=status]").textContent !== words) part("[role=status]").textContent = words;
  }

  // The upload's own request stays open until the work is done, so a second one asks about it.
  async function follow(xhr, url) {
    const working = () => xhr.readyState !== XMLHttpRequest.DONE && xhr.readyState !== XMLHttpRequest.UNSENT;
    while (working()) {
      await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
      const { doing, share } = await fetch(url).then((answer) => answer.json()).catch(() => ({}));
      if (doing && working()) show(`${doing}…`, share);
    }
  }

  // Ahead of the scripts that would start waiting for an answer.
  window.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.id !== "upload") return;
    const error = part("#upload-error");
    const { files, dataset } = part("[type=file]");
    const tooLarge = [...files].reduce((sum, file) => sum + file.size, 0) > Number(form.dataset.limit);
    const tooMany = files.length > Number(dataset.most);
    error.textContent = tooLarge ? error.dataset.tooLarge : tooMany ? error.dataset.tooMany : "";
    if (!tooLarge && !tooMany) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt: form, xhr } }) => {
    if (form.id !== "upload") return;
    xhr.timeout = 0; // an import can take minutes, and htmx reads hx-request's 0 as "not set"
    show("Sending…", 0);
    xhr.upload.addEventListener("progress", ({ loaded, total }) => show("Sending…", loaded / total));
    xhr.upload.addEventListener("load", () => {
      show("Sent. Checking the file…", 1);
      if (form.dataset.progress) follow(xhr, form.dataset.progress);
    });
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { elt: form, xhr } }) => {
    if (form.id !== "upload" || xhr.getResponseHeader("HX-Redirect")) return;
    part("#upload-progress").hidden = true;
    // A browser will not send a file that was mended after it was chosen, so it is chosen anew.
    if ([200, 422].includes(xhr.status)) part("[type=file]").value = "";
  });
})();
