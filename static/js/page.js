// What every page does: its dialog, local times, menus and copying.
(() => {
  const dialog = document.getElementById("dialog");

  for (const name of ["done", "repeated"]) {
    document.addEventListener(name, ({ target, detail }) => {
      if (dialog.contains(target)) dialog.close();
      if (detail?.said) setTimeout(forms.tell, 0, detail.said, "status");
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

  // A [[link]] opens over the page, but within the notebook it leads on.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-opens]");
    if (!link || link.closest("main.notebook") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    htmx.ajax("GET", link.href, "#dialog-body").then(() => dialog.scrollTo(0, 0), () => {});
  });

  // Scripts that are loaded once they are needed.
  function load(src) {
    if (src && !document.querySelector(`script[src="${src}"]`)) document.head.append(Object.assign(document.createElement("script"), { src }));
  }
  document.addEventListener("input", ({ target }) => load(target.value?.includes("[[") && target.closest("[data-suggests]")?.dataset.script));
  for (const name of ["DOMContentLoaded", "morphed"]) {
    document.addEventListener(name, () => document.querySelector("[data-needs]")?.dataset.needs.split(" ").forEach(load));
  }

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

  const menu = document.querySelector("[data-menu]");
  const menuIsOpen = () => menu?.getAttribute("aria-expanded") === "true";
  function showMenu(open) {
    // A dialog that was opened from the menu hands focus back to its button.
    if (menu.nextElementSibling.contains(document.activeElement)) menu.focus();
    menu.setAttribute("aria-expanded", open);
  }
  document.addEventListener("keyup", ({ key }) => {
    if (menuIsOpen() && (key === "Escape" || !menu.parentElement.contains(document.activeElement))) showMenu(false);
  });

  document.addEventListener("click", ({ target }) => {
    if (menu?.contains(target)) showMenu(!menuIsOpen());
    else if (menuIsOpen() && !target.matches(".menu [aria-pressed]")) showMenu(false);
    if (target.closest("[data-print]")) window.print();

    const copier = target.closest("[data-copy]");
    if (copier) {
      // navigator.clipboard is missing on plain HTTP.
      copier.parentElement.querySelector("input").select();
      copier.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  });
})();
