// In a crowd, typing part of a name leaves its matches and whoever is already ticked.
(() => {
  // Letters that Unicode does not count as another letter with an accent, but that people type so.
  const PLAIN = {
    ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", ß: "ss", þ: "th",
    ς: "σ", ى: "ي", ی: "ي", ک: "ك", ة: "ه",
  };
  const KATAKANA_ABOVE_HIRAGANA = 0x60;

  // Only letters and digits are left, so any apostrophe or dash matches any other, or none.
  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}\p{P}\p{Z}\p{Cf}\p{Sk}ʻʼـ]/gu, "")
      .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_ABOVE_HIRAGANA))
      .replace(/./gu, (letter) => PLAIN[letter] ?? letter);

  function sift() {
    for (const field of document.querySelectorAll("[data-sift]")) {
      const words = field.value.split(/\s+/).map(fold);
      const list = field.closest("#cast, details, [data-sifted]");
      const mark = list.querySelector("[data-only]:checked")?.value;
      for (const each of list.querySelectorAll("[data-name], #say-as .chip")) {
        const name = field.value && fold(each.dataset.name ?? each.textContent);
        const marked = !mark || each.dataset.marks.split(",").includes(mark);
        const fits = marked && words.every((word) => name.includes(word));
        each.toggleAttribute("hidden", !fits && !each.querySelector(":checked"));
      }
    }
  }
  for (const name of ["input", "morphed"]) document.addEventListener(name, sift);
})();
