// The htmx swap style "morph": update the page in place, so that typing, focus and scroll survive.
// Each top-level element of a response updates the element that has its id. Edits stay: see edits.js.
const morphInto = (() => {
  const CONTROLS = "input, textarea, select";
  const isBox = (control) => control.type === "checkbox" || control.type === "radio";
  const state = (control) => (isBox(control) ? control.checked : control.value);
  const drawnState = (control) => (isBox(control) ? control.defaultChecked : control.defaultValue);
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    // On the target itself: if another update removes it meanwhile, its events reach no ancestor.
    detail.target.addEventListener("htmx:beforeSwap", beforeSwap);
  });
  function beforeSwap({ detail }) {
    if (!detail.target.isConnected) detail.shouldSwap = false;
  }

  function keyOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const id = node.getAttribute("id");
    const named = node.matches("label.chip") ? node.firstElementChild : node;
    const value = named.matches("button") || isBox(named) ? named.getAttribute("value") : "";
    return id ? `${node.nodeName}#${id}` : [node.nodeName, named.getAttribute("name"), value].join();
  }

  function morphControl(old, fresh) {
    const before = state(old);
    const touched = edits.tracks(old) ? edits.of(old.form).has(old.name) : before !== drawnState(old);
    const wanted = state(fresh);
    morphAttributes(old, fresh);
    if (old.matches("textarea") && old.defaultValue !== fresh.defaultValue) {
      old.defaultValue = fresh.defaultValue;
    }
    if (isBox(old)) {
      old.checked = touched ? before : wanted;
    } else if (old.type !== "file") {
      // The server tidies spaces, and the one just typed must not vanish.
      const typing = old === document.activeElement && squeeze(before) === squeeze(wanted);
      const value = old.type !== "hidden" && (touched || typing) ? before : wanted;
      if (old.value !== value) old.value = value;
    }
  }

  function morphAttributes(old, fresh) {
    let rewire = false;
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (value === old.getAttribute(name)) continue;
      if (name === "tabindex" && old === document.activeElement) continue;
      if (name === "open" && !fresh.querySelector(".error")) continue; // the reader's choice
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
      rewire ||= name.startsWith("hx-");
    }
    if (rewire) htmx.process(old);
  }

  // Live forms redraw themselves, and a slot holds what its reader opened there. The refresh of a
  // whole page knows nothing of a form's errors, but does have what was saved from elsewhere.
  let wholePage = false;
  function isLeftAlone(element) {
    if (wholePage && element.matches("form:has(.error)")) return true;
    if (wholePage && element.matches("form[data-saves]")) {
      return element.contains(document.activeElement) || edits.unsaved(element) || forms.busy(element);
    }
    return element.matches("form[data-live], [data-slot]");
  }

  function morph(old, fresh, isRoot = false) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    } else if (old.matches(CONTROLS)) {
      morphControl(old, fresh);
    } else if ((old.querySelector(CONTROLS) || !old.isEqualNode(fresh)) && (isRoot || !isLeftAlone(old))) {
      morphAttributes(old, fresh);
      morphChildren(old, fresh);
    }
  }

  function morphChildren(parent, fresh) {
    const spare = new Map();
    for (const node of parent.childNodes) {
      const key = keyOf(node);
      if (!spare.has(key)) spare.set(key, []);
      spare.get(key).push(node);
    }
    const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
    for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
    let place = parent.firstChild;
    for (const [old, node] of pairs) {
      // Step over text, so that it is the text that moves and never an element that has focus.
      while (old && old.nodeType === Node.ELEMENT_NODE && place && place.nodeType === Node.TEXT_NODE) {
        place = place.nextSibling;
      }
      if (old && old === place) place = place.nextSibling;
      else parent.insertBefore(old ?? node, place);
      if (old) morph(old, node);
      else if (node.nodeType === Node.ELEMENT_NODE) htmx.process(node);
    }
  }

  // If what had focus is gone, the nearest thing around it takes over, so the keyboard keeps its place.
  function refocus(trail) {
    const heir = trail.find((node) => node.isConnected);
    if (!heir) return;
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }

  function morphInto(target, fragment) {
    const focused = document.activeElement;
    const trail = [];
    for (let node = focused; node && node !== document.body; node = node.parentElement) trail.push(node);
    wholePage = target.id === "main";
    const opening = target.matches("[data-slot]");
    const filledSlots = document.querySelectorAll("[data-slot][id]:not(:empty)");
    for (const fresh of [...fragment.children]) {
      const old = !opening && fresh.id && document.getElementById(fresh.id);
      const slot = target.closest("[data-slot]");
      if (old) {
        morph(old, fresh, true);
      } else if (slot) {
        slot.replaceChildren(fresh);
        htmx.process(fresh);
      }
    }
    // A slot whose card has been replaced moves into the new card, with whatever is open in it.
    for (const slot of filledSlots) if (!slot.isConnected) document.getElementById(slot.id)?.replaceWith(slot);
    if (focused !== document.activeElement) refocus(trail);
    document.dispatchEvent(new CustomEvent("morphed", { detail: { target } }));
  }

  htmx.defineExtension("morph", {
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      morphInto(target, fragment);
      return [];
    },
  });
  return morphInto;
})();
