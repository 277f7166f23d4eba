// What every page does: its dialog, local times, menus and copying.
(() => {
  const dialog = document.getElementById("dialog");

  for (const name of ["done", "repeated"]) {
    document.addEventListener(name, ({ target }) => {
      if (dialog.contains(target)) dialog.close();
      document.dispatchEvent(new Event("stale"));
    });
  }

  document.addEventListener("morphed", ({ detail }) => {
    dialog.ariaLabel = dialog.querySelector("h2")?.textContent ?? null;
    if (detail.target.id === "dialog-body" && !dialog.open) dialog.showModal();
    localiseTimes();
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target.closest("[data-close]")) dialog.close();
  });

  const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
  const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  function localiseTimes() {
    const today = new Date().toDateString();
    for (const time of document.querySelectorAll("time[datetime]:not([data-local])")) {
      const when = new Date(time.dateTime);
      time.textContent = (when.toDateString() === today ? clock : calendar).format(when);
      time.dataset.local = "";
    }
  }
  localiseTimes();
  document.cookie = `rpgtools_zone=${clock.resolvedOptions().timeZone}; path=/; samesite=lax; max-age=31536000`;

  document.addEventListener("click", ({ target }) => {
    const menu = target.closest("[data-menu]");
    menu?.setAttribute("aria-expanded", menu.getAttribute("aria-expanded") !== "true");
    if (target.closest("[data-print]")) window.print();

    const copier = target.closest("[data-copy]");
    if (copier) {
      // navigator.clipboard is missing on plain HTTP.
      copier.parentElement.querySelector("input").select();
      copier.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  });
})();
