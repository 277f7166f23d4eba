// "Previously…" greets a player on the Story tab, until they put it away.
(() => {
  const greeting = document.getElementById("greeting");
  greeting?.addEventListener("done", () => {
    document.getElementById("scroll").focus({ preventScroll: true });
    greeting.remove();
  });
  if (greeting && !location.hash) document.querySelector("[data-to-tab=story]").click();
})();
