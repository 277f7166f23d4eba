// Shrinks a crowded sheet until it fits one page, and the page until it fits a phone's screen.
// Both use a transform, because on iOS `zoom` scales the boxes and not their text.
(() => {
  const PAGE_HEIGHT = (253 / 25.4) * 96; // a millimetre more than an uncrowded leaf, in pixels
  const SMALLEST = 40; // percent; beyond this, more pages are better than print that nobody can read
  const preview = document.querySelector(".preview");
  const paper = preview.querySelector(".paper");
  const leaf = paper.querySelector(".leaf");

  function fitsAt(percent) {
    paper.style.setProperty("--fit", percent / 100);
    return (leaf.offsetHeight * percent) / 100 <= PAGE_HEIGHT;
  }

  function fit() {
    let percent = 100;
    while (percent >= SMALLEST && !fitsAt(percent)) percent -= 2;
    if (percent < SMALLEST) paper.style.removeProperty("--fit");
    paper.classList.toggle("shrunk", percent < 100 && percent >= SMALLEST);

    const scale = Math.min(1, preview.offsetWidth / paper.offsetWidth);
    preview.style.setProperty("--preview", scale);
    preview.style.setProperty("--height", `${paper.offsetHeight * scale}px`);
  }

  fit();
  addEventListener("load", fit);
  addEventListener("resize", fit);
  document.addEventListener("morphed", fit);
  // A system's styles may differ between a narrow screen and paper.
  matchMedia("print").addEventListener("change", fit);
})();
