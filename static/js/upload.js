// The upload form: how far the file has got, and a refusal before sending one that is too large.
(() => {
  const part = (selector) => document.querySelector(`#upload ${selector}`);

  function show(share) {
    part("#upload-progress").hidden = false;
    part("progress").value = share;
    part("[role=status]").textContent = share < 1 ? "Sending…" : "Sent. Checking the file…";
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { elt: form, xhr } = event.detail;
    if (form.id !== "upload") return;
    const error = part("#upload-error");
    const tooLarge = part("[type=file]").files[0]?.size > Number(form.dataset.limit);
    error.textContent = tooLarge ? error.dataset.tooLarge : "";
    if (tooLarge) return event.preventDefault();
    show(0);
    xhr.upload.addEventListener("progress", ({ loaded, total }) => show(loaded / total));
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { elt: form, xhr } }) => {
    if (form.id !== "upload" || xhr.getResponseHeader("HX-Redirect")) return;
    part("#upload-progress").hidden = true;
    // A browser will not send a file that was mended after it was chosen, so it is chosen anew.
    if (xhr.status === 422) part("[type=file]").value = "";
  });
})();
