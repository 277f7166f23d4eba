// What the person has changed in each form, until the server has acknowledged that very value.
// No update overwrites an edit, and a field that is drawn anew gets its edit back.
//
// An edit is {values, text}. If a MergingForm stores the field, it also has the `base` that it began
// from and the values that it has `tried` to save since, any of which may have arrived. It has the `key`
// of the save that a closing page sent, until it changes. A `data-empties` box also has the texts that
// are `away` on a request, and starts with those that were `returned` because their request failed.
const edits = (() => {
  const FIELDS = ":is(input, textarea, select)[name]:not([type=hidden], [type=file], [type=password])";
  const MOST_TRIED = 4;
  const byForm = new WeakMap();

  const isBox = (control) => control.type === "checkbox" || control.type === "radio";
  // A field with the `hidden` attribute holds a choice that a script writes down.
  const isText = (control) => control.matches("textarea, input:not([hidden], [type=number], [type=range])") && !isBox(control);
  const squeeze = (values) => values.map((value) => String(value).replace(/\s+/g, " ").trim()).filter(Boolean);
  const same = (one, other) => String(squeeze(one).sort()) === String(squeeze(other).sort());
  const exactly = (values) => String(values.map((value) => String(value).replaceAll("\r", "").trim()).sort());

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
    of(form).set(name, Object.assign(edit, { values: valuesOf(controls), key: null }));
    if (!control.value.startsWith(edit.returned)) edit.returned = "";
  }
  document.addEventListener("input", ({ target }) => note(target), true);
  // Someone may have begun while the scripts were loading.
  for (const control of document.querySelectorAll(FIELDS)) {
    if (String(valuesOf([control])) !== String(drawnOf([control]))) note(control);
  }

  // Tell the server what each stored edit began from, and remember that it may now be saved.
  function addVersions(form, parameters, saving, pressedWith) {
    if (!parameters.has("base")) return;
    const [base, tried, fields] = [baseOf(form), {}, fieldsOf(form)];
    for (const [name, edit] of of(form)) {
      if (!edit.tried || !fields.has(name)) continue;
      base[name] = edit.base;
      tried[name] = [...edit.tried];
      const values = pressedWith?.get(name) ?? edit.values;
      if (saving && JSON.stringify(edit.tried.at(-1)) !== JSON.stringify(values)) edit.tried.push(values);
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

  // What a press takes along: the `values` of the moment, the edits that are `used` up if it works,
  // and which of those are `lifted` out of their box at once.
  function pressed(form, button) {
    const [values, used, lifted, base] = [new Map(), [], [], baseOf(form)];
    for (const [name, controls] of button ? fieldsOf(form) : []) {
      const [edit, [control]] = [of(form).get(name), controls];
      if (control.disabled) continue;
      if (name in base ? form.hasAttribute("data-saves") : isText(control) && !uses(button, control)) continue;
      values.set(name, edit?.values ?? valuesOf(controls));
      if (edit?.text || edit?.tried) used.push([name, edit.values]);
      if (edit?.text && control.closest("[data-empties]")) lifted.push([name, control.value]);
    }
    return { values, used, lifted };
  }

  function lift(form, lifted) {
    for (const [name, text] of lifted) {
      const edit = of(form).get(name);
      Object.assign(edit, { values: [""], returned: "", away: [...(edit.away ?? []), text] });
      put(fieldsOf(form).get(name), edit.values);
    }
  }

  // Each on a line of its own, so that a command among them never passes for words of the one before.
  const joined = (...texts) => texts.filter(Boolean).join("\n");
  const afterReturned = ({ values, returned = "" }) => values[0].slice(returned.length).trimStart();

  // Texts come back in the order in which they were sent, ahead of what has been typed since.
  function withReturned(edit, text) {
    const returned = joined(edit.returned, text);
    return { ...edit, returned, values: [joined(returned, afterReturned(edit))] };
  }

  function setText(form, name, edit) {
    put(fieldsOf(form).get(name) ?? [], edit.values);
    // A redraw that is under way still has the old text, and only an edit keeps that out.
    if (edit.values[0] || edit.away?.length || forms.busy(form)) of(form).set(name, edit);
    else of(form).delete(name);
  }

  // These have reached the server, by some request whose reply this page has not had.
  function forget(form, used) {
    for (const [name, values] of used) {
      const edit = of(form).get(name);
      if (!edit) continue;
      if (String(edit.values) === String(values)) {
        if (edit.tried) of(form).delete(name);
        else setText(form, name, { ...edit, values: [""], returned: "" });
      } else if (edit.returned && /^(\s|$)/.test(edit.values[0].slice(edit.returned.length))) {
        const returned = `\n${edit.returned}\n`.replace(`\n${values[0]}\n`, "\n").trim();
        setText(form, name, { ...edit, returned, values: [joined(returned, afterReturned(edit))] });
      }
    }
  }

  document.addEventListener("form:sending", ({ detail: request }) => {
    const { form, button, parameters, event } = request;
    const [base, lifted] = [baseOf(form), new Map(event?.action?.lifted)];
    addVersions(form, parameters, button || form.hasAttribute("data-saves"), event?.values);
    request.sent = new Map();
    for (const [name, controls] of fieldsOf(form)) {
      const edit = of(form).get(name);
      // A stored field that only a redraw has changed must go with the base that came with it.
      const then = (edit || !(name in base)) && event?.values?.get(name);
      if (then && String(then) !== String(valuesOf(controls))) {
        parameters.delete(name);
        for (const value of then) parameters.append(name, value);
        request.overtaken ||= !lifted.has(name);
      }
      const answered = edit && (edit.tried || (button ? uses(button, controls[0]) : !edit.text));
      if (answered && !lifted.has(name)) request.sent.set(name, then || edit.values);
    }
  });

  document.addEventListener("form:settled", ({ detail: { form, button, event, sent, outcome, resent } }) => {
    for (const [name, text] of event?.action?.lifted ?? []) {
      const edit = of(form).get(name) ?? { text: true, values: [""] };
      edit.away?.shift();
      setText(form, name, forms.failed(outcome) ? withReturned(edit, text) : edit);
    }
    if (outcome === "lost") return;
    for (const edit of of(form).values()) edit.key = null;
    if (outcome === "refused") return;
    const fields = fieldsOf(form);
    for (const [name, values] of sent) {
      const [edit, controls] = [of(form).get(name), fields.get(name)];
      // The last page's save had arrived, so whatever this page was drawn with is at least as new.
      const superseded = resent && outcome === "repeated";
      if (!edit || (edit.tried ? outcome === "repeated" && !superseded : outcome === "invalid" && button)) continue;
      const drawn = controls && (superseded || ["drawn", "invalid"].includes(outcome)) ? drawnOf(controls) : null;
      const over = edit.text && !edit.tried
        ? edit.values[0] === values[0]
        : edit.values === values && takeValue(form, name, edit, controls, drawn, button);
      if (over && edit.text && !edit.tried && outcome !== "moved") put(controls ?? [], drawn ?? [""]);
      if (over) of(form).delete(name);
    }
  });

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

  // Another contest has taken this one's place, with an audience of its own. What was typed for the
  // old one loses its field, and so is shown as unsent.
  document.addEventListener("redo", () => {
    const form = document.getElementById("contest");
    for (const [name, controls] of fieldsOf(form)) {
      const edit = of(form).get(name);
      if (!of(form).delete(name)) continue;
      if (edit.text) of(form).set(`${name} ${Date.now()}`, edit);
      put(controls, drawnOf(controls));
    }
    forms.announce("morphed", { target: form });
  });

  function restore(form, kept) {
    const base = baseOf(form);
    for (const [name, edit] of kept) {
      const saved = name in base && exactly(asValues(base[name])) === exactly(edit.values);
      if (!saved && !of(form).has(name)) of(form).set(name, edit);
    }
    refill(form);
  }

  // If the page closes, a text that is away may never arrive.
  const toKeep = (form) =>
    new Map([...of(form)].map(([name, { away = [], ...edit }]) => [name, away.reduce(withReturned, edit)]));

  return {
    of,
    pressed,
    lift,
    forget,
    toKeep,
    fieldsOf,
    valuesOf,
    isText,
    addVersions,
    restore,
    tracks: (control) => Boolean(control.form) && control.matches(FIELDS),
    unsaved: (form) => [...of(form).values()].some((edit) => edit.tried),
  };
})();
