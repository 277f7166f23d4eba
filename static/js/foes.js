// A player's chosen foe is let go on leaving the fight. One who is already out can still be chosen.
(() => {
  let standing;
  document.addEventListener("morphed", () => {
    if (standing?.matches(".dim :checked")) document.querySelector("#nobody input").dispatchEvent(new Event("input", { bubbles: true }));
    standing = document.querySelector(".piece:not(.dim) :checked");
  });
})();
