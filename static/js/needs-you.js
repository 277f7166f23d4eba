// What the GM can fold away: "Needs you", and the invitation.
(() => {
  const table = document.getElementById("table");
  const queue = document.getElementById("queue");
  const invitation = document.getElementById("first-invitation");
  let inviting = !!invitation;

  // "Needs you" makes do with the room that is left, until the GM attends to it.
  function attend(on) {
    table.classList.toggle("attending", on);
    fit();
  }
  const isCut = () => queue.scrollHeight > queue.clientHeight + 4 && !table.matches(".attending");
  // It shows whole rows only, and leaves what is over to the cards.
  function fit() {
    queue.style.maxHeight = "";
    if (!table.classList.toggle("cut", isCut()) || queue.querySelector("[open]")) return;
    const feet = [...queue.querySelectorAll(":scope > :is(summary, .card)")].map((row) => row.offsetTop + row.offsetHeight);
    const foot = feet.findLast((foot) => foot <= queue.clientHeight);
    if (foot) queue.style.maxHeight = `${foot}px`;
  }
  for (const box of document.querySelectorAll(".column")) new ResizeObserver(() => requestAnimationFrame(fit)).observe(box);
  queue.addEventListener("toggle", ({ target }) => {
    fit();
    if (target.matches(".card > [open]")) target.parentElement.scrollIntoView({ block: "nearest" });
  }, true);

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("#queue > summary")) {
      if (isCut()) event.preventDefault();
      attend(isCut() || !queue.open);
    } else if (target.closest("#nudge")) attend(true);
    else if (target.closest("#cast :is([data-pick], [data-tap], #add-npc)")) {
      queue.scrollTop = 0;
      attend(false);
    }
  });
  queue.addEventListener("focusin", ({ target }) => {
    if (target.matches("[type=text], textarea") && isCut()) attend(true);
  });
  document.addEventListener("redo", () => attend(false));

  // A notice from the page before has been read by the time that a contest is sent.
  document.addEventListener("form:settled", ({ detail: { form, button } }) => {
    if (button && form.id === "contest") document.querySelector(".stage > #messages")?.replaceChildren();
  });

  function update({ detail }) {
    const count = queue.querySelectorAll(":scope > .card").length;
    queue.firstElementChild.dataset.count = count > 1 ? count : "";
    table.classList.toggle("no-cards", !document.querySelector("[data-pick]"));
    // It is put aside only until it has been dealt with.
    if (!count || detail?.target.matches(".attempt > [data-slot]")) {
      queue.open = true;
      attend(false);
    }
    fit();
    // Once only, so that it can be opened again for a latecomer.
    if (inviting && !document.querySelector("[data-alone]")) invitation.open = inviting = false;
  }
  for (const name of ["DOMContentLoaded", "morphed"]) document.addEventListener(name, update, true);
})();
