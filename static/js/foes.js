// A player's chosen foe is let go on leaving the fight. One who is already out can still be chosen.
(() => {
  let standing;
  document.addEventListener("morphed", () => {
    if (standing?.matches(".dim :checked")) document.querySelector("#nobody input").dispatchEvent(new Event("input", { bubbles: true }));
    standing = document.querySelector(".piece:not(.dim) :checked");
  });
  // A foe who is chosen from the Party tab is there to be acted against.
  document.addEventListener("input", ({ target }) => {
    if (target.name === "foe" && target.value && target.closest("[data-tab=cast]")) document.querySelector("[data-to-tab=act]").click();
  });
})();
