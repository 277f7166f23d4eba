// After [[ in a text area, offers the pages and characters that this seat knows. page.js loads it.
(() => {
  const BEGUN = /\[\[([^[\]|\n]{0,80})$/;
  const PAUSE_MS = 120;
  const TALLEST = 280; // pixels that a full list takes
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const list = make("div", { id: "suggestions", hidden: true });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Pages and characters");
  let box, timer, chosen = 0, asked = 0, styled;

  const typedIn = (area) => area.selectionStart === area.selectionEnd && BEGUN.exec(area.value.slice(0, area.selectionStart).slice(-90));

  function shut() {
    asked++;
    clearTimeout(timer);
    list.hidden = true;
    for (const name of ["aria-controls", "aria-activedescendant"]) box?.removeAttribute(name);
  }

  function consider(area) {
    const form = area.matches?.("textarea") && area.closest("[data-suggests]");
    const begun = form && typedIn(area);
    if (!begun) return shut();
    box = area;
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE_MS, form.dataset, begun[1], ++asked);
  }

  async function ask({ suggests, style }, typed, turn) {
    styled ??= new Promise((onload) => document.head.append(make("link", { rel: "stylesheet", href: style, onload })));
    try {
      const headers = identity.headers(document.body.dataset.seat);
      const { names } = await (await fetch(`${suggests}?q=${encodeURIComponent(typed)}`, { headers })).json();
      await styled;
      if (turn === asked) offer(names);
    } catch {
      shut(); // the name can still be typed out
    }
  }

  function offer(names) {
    if (!names.length || document.activeElement !== box) return shut();
    list.replaceChildren(...names.map(({ name, note }, place) => {
      const option = make("div", { id: `suggestion-${place}` });
      option.setAttribute("role", "option");
      option.append(make("bdi", { textContent: name }), make("small", { textContent: note }));
      return option;
    }));
    (box.closest("dialog") ?? document.body).append(list);
    list.hidden = false;
    choose(0);
    place();
  }

  function choose(index) {
    chosen = (index + list.children.length) % list.children.length;
    [...list.children].forEach((option, each) => option.setAttribute("aria-selected", each === chosen));
    box.setAttribute("aria-controls", list.id);
    box.setAttribute("aria-activedescendant", list.children[chosen].id);
  }

  // Where the caret's line ends, measured in an unseen copy of the box.
  function caretBottom(around) {
    const copy = make("div", { textContent: box.value.slice(0, box.selectionStart) });
    const { fontFamily, fontSize, lineHeight, paddingTop, paddingLeft, paddingRight } = getComputedStyle(box);
    Object.assign(copy.style, { fontFamily, fontSize, lineHeight, paddingTop, paddingLeft, paddingRight });
    Object.assign(copy.style, { position: "fixed", visibility: "hidden", whiteSpace: "pre-wrap", width: `${box.clientWidth}px` });
    document.body.append(copy);
    const bottom = around.top + copy.offsetHeight - box.scrollTop;
    copy.remove();
    return Math.min(bottom, around.bottom);
  }

  // Under the line that is being typed, or over it where there is little room, as above a phone's keyboard.
  function place() {
    if (list.hidden) return;
    const around = box.getBoundingClientRect();
    const { offsetTop, height } = visualViewport;
    const under = caretBottom(around) + 4, over = under - 36;
    const tabs = document.querySelector(".tabs")?.offsetHeight ?? 0; // a phone's stay uncovered
    const below = Math.min(offsetTop + height, innerHeight - tabs) - under, above = over - offsetTop;
    Object.assign(list.style, { left: `${around.left}px`, width: `${Math.min(around.width, 420)}px`, maxHeight: `${Math.max(below, above) - 8}px` });
    list.style.top = `${below > Math.min(above, TALLEST) ? under : over - list.offsetHeight}px`;
  }

  function accept(option) {
    const begun = typedIn(box);
    if (begun) {
      const closed = box.value.startsWith("]]", box.selectionStart) ? 2 : 0;
      box.setRangeText(`${option.firstChild.textContent}]]`, box.selectionStart - begun[1].length, box.selectionStart + closed, "end");
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    shut();
  }

  document.addEventListener("input", ({ target }) => consider(target));
  document.addEventListener("focusout", shut);
  document.addEventListener("selectionchange", () => list.hidden || typedIn(box) || shut());
  document.addEventListener("morphed", () => list.hidden || choose(chosen));
  document.addEventListener("scroll", ({ target }) => target === list || place(), true);
  visualViewport.addEventListener("resize", place);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps its focus
  list.addEventListener("click", ({ target }) => target !== list && accept(target.closest("[role=option]")));

  // It captures, so that the Enter which takes a name sends no message, and Escape shuts no dialog.
  document.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing || event.keyCode === 229) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") choose(chosen + (event.key === "ArrowUp" ? -1 : 1));
    else if (event.key === "Enter" || event.key === "Tab") accept(list.children[chosen]);
    else if (event.key === "Escape") shut();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  consider(document.activeElement);
})();
