// What the person has changed in each form, until the server has acknowledged that very value.
// No update overwrites an edit, and a field that is drawn anew gets its edit back.
//
// An edit is {values, text}. If a MergingForm stores the field, it also has the `base` that it began
// from and the values that it has `tried` to save since, any of which may have arrived.
const edits = (() => {
  const FIELDS = ":is(input, textarea, select)[name]:not([type=hidden], [type=file], [type=password])";
  const MOST_TRIED = 4;
  const byForm = new WeakMap();

  const isBox = (control) => control.type === "checkbox" || control.type === "radio";
  const isText = (control) => control.matches("textarea, input") && !isBox(control) && control.type !== "number";
  const squeeze = (values) => values.map((value) => String(value).replace(/\s+/g, " ").trim()).filter(Boolean);
  const same = (one, other) => String(squeeze(one).sort()) === String(squeeze(other).sort());

  function of(form) {
    if (!byForm.has(form)) byForm.set(form, new Map());
    return byForm.get(form);
  }

  function fieldsOf(form) {
    const fields = new Map();
    for (const control of form.querySelectorAll(FIELDS)) {
      fields.set(control.name, [...(fields.get(control.name) ?? []), control]);
    }
    return fields;
  }

  const valuesOf = (controls) => controls.filter((each) => !isBox(each) || each.checked).map((each) => each.value);
  const drawnOf = (controls) =>
    controls.filter((each) => !isBox(each) || each.defaultChecked).map((each) => each.defaultValue ?? each.value);
  const baseOf = (form) => JSON.parse(form.querySelector("[name=base]")?.value ?? "{}");
  const asValues = (stored) => (stored === true ? ["on"] : stored === false ? [] : [stored ?? ""].flat());

  function put(controls, values) {
    for (const control of controls) {
      if (isBox(control)) control.checked = values.includes(control.value);
      else if (control.value !== values[0]) control.value = values[0];
    }
  }

  function begin(form, name, controls) {
    const base = baseOf(form);
    return { text: isText(controls[0]), ...(name in base && { base: base[name], tried: [] }) };
  }

  function note(control) {
    const { form, name } = control;
    if (!form || !control.matches(FIELDS)) return;
    const controls = fieldsOf(form).get(name);
    const edit = of(form).get(name) ?? begin(form, name, controls);
    of(form).set(name, Object.assign(edit, { values: valuesOf(controls) }));
  }
  document.addEventListener("input", ({ target }) => note(target), true);
  // Someone may have begun while the scripts were loading.
  for (const control of document.querySelectorAll(FIELDS)) {
    if (String(valuesOf([control])) !== String(drawnOf([control]))) note(control);
  }

  // Tell the server what each stored edit began from, and remember that it may now be saved.
  function addVersions(form, parameters, saving) {
    if (!parameters.has("base")) return;
    const [base, tried, fields] = [baseOf(form), {}, fieldsOf(form)];
    for (const [name, edit] of of(form)) {
      if (!edit.tried || !fields.has(name)) continue;
      base[name] = edit.base;
      tried[name] = [...edit.tried];
      if (saving && JSON.stringify(edit.tried.at(-1)) !== JSON.stringify(edit.values)) edit.tried.push(edit.values);
      // The likeliest to have arrived are the first, whose reply was cut off, and the latest.
      if (edit.tried.length > MOST_TRIED) edit.tried.splice(1, 1);
    }
    parameters.set("base", JSON.stringify(base));
    parameters.set("tried", JSON.stringify(tried));
  }

  // A field in a `data-enter` group is for that group's buttons. A `data-keeps` button uses none.
  function uses(button, control) {
    const group = control.closest("[data-enter]");
    // A live form's reply shows every choice as the server understood it.
    if (!group && !isText(control) && control.form.matches("[data-live]")) return true;
    return !button.hasAttribute("data-keeps") && group === button.closest("[data-enter]");
  }

  document.addEventListener("form:sending", ({ detail: request }) => {
    const { form, button, parameters } = request;
    addVersions(form, parameters, button || form.hasAttribute("data-saves"));
    request.sent = new Map();
    for (const [name, controls] of fieldsOf(form)) {
      const edit = of(form).get(name);
      const answered = edit && (edit.tried || (button ? uses(button, controls[0]) : !edit.text));
      if (answered) request.sent.set(name, edit.values);
    }
  });

  document.addEventListener("form:settled", ({ detail: { form, button, sent, outcome } }) => {
    if (outcome === "lost" || outcome === "refused") return;
    const fields = fieldsOf(form);
    for (const [name, values] of sent) {
      const [edit, controls] = [of(form).get(name), fields.get(name)];
      if (!edit || (edit.tried ? outcome === "repeated" : outcome === "invalid" && button)) continue;
      const drawn = controls && ["drawn", "invalid"].includes(outcome) ? drawnOf(controls) : null;
      const over = edit.text && !edit.tried
        ? takeText(edit, values[0], outcome === "moved" ? null : controls, drawn)
        : edit.values === values && takeValue(form, name, edit, controls, drawn, button);
      if (over) of(form).delete(name);
    }
  });

  // A button has used this text. If the server has emptied the field, what was typed since stays.
  function takeText(edit, sent, controls, drawn) {
    if (drawn?.[0]) {
      if (edit.values[0] === sent) put(controls, drawn);
      return edit.values[0] === sent;
    }
    if (edit.values[0].startsWith(sent)) edit.values = [edit.values[0].slice(sent.length).trimStart()];
    put(controls ?? [], edit.values);
    return !edit.values[0];
  }

  // The server has seen this value, and what it drew stands. It is an edit still if it isn't stored.
  function takeValue(form, name, edit, controls, drawn, button) {
    if (!drawn) return Boolean(controls || button || !edit.text);
    // The server tidies spaces and fills in an empty number, but not under the person's fingers.
    const typing = controls[0] === document.activeElement && !isBox(controls[0]);
    if (typing && !edit.text && !edit.values[0]) return false;
    if (!typing || !same(drawn, edit.values)) put(controls, drawn);
    if (!edit.tried) return true;
    Object.assign(edit, begin(form, name, controls), { values: valuesOf(controls) });
    return same(asValues(edit.base), drawn);
  }

  function refill(form) {
    for (const [name, controls] of of(form).size ? fieldsOf(form) : []) {
      const edit = of(form).get(name);
      if (!edit || String(edit.values) === String(valuesOf(controls))) continue;
      put(controls, edit.values);
      // A button outside a fold must not send text that is hidden inside it.
      const fold = edit.text && controls[0].closest("details");
      if (fold && !fold.querySelector("button:not([type=button])")) fold.open = true;
      forms.announce("form:refilled", { form });
    }
  }
  document.addEventListener("morphed", () => [...document.forms].forEach(refill));

  function restore(form, kept) {
    const base = baseOf(form);
    for (const [name, edit] of kept) {
      const saved = name in base && same(asValues(base[name]), edit.values);
      if (!saved && !of(form).has(name)) of(form).set(name, edit);
    }
    refill(form);
  }

  return {
    of,
    fieldsOf,
    valuesOf,
    isText,
    addVersions,
    restore,
    tracks: (control) => Boolean(control.form) && control.matches(FIELDS),
    unsaved: (form) => [...of(form).values()].some((edit) => edit.tried),
  };
})();
