// Shrinks a crowded sheet until it fits one page, and the page until it fits a phone's screen.
(() => {
  const PAGE_HEIGHT = (253 / 25.4) * 96; // a millimetre more than an uncrowded leaf, in pixels
  const SMALLEST = 0.4; // beyond this, a second page is better than print that nobody can read
  const paper = document.querySelector(".paper");
  const leaf = paper.firstElementChild;

  function fit() {
    paper.style.removeProperty("--preview");
    for (let percent = 100; percent >= SMALLEST * 100; percent -= 2) {
      leaf.style.setProperty("--fit", percent / 100);
      if ((leaf.offsetHeight * percent) / 100 <= PAGE_HEIGHT) break;
    }
    const room = paper.parentElement.firstElementChild.offsetWidth;
    if (room) paper.style.setProperty("--preview", Math.min(1, room / paper.offsetWidth));
  }

  fit();
  addEventListener("load", fit);
  addEventListener("resize", fit);
  // A system's styles may differ between a narrow screen and paper.
  matchMedia("print").addEventListener("change", fit);
})();
