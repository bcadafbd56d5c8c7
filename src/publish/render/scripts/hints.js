// Says so when a table, a figure or a formula is cut off.

/** @param {Element} box */
function hintAtScrolling(box) {
  const hint = Object.assign(document.createElement("p"), {className: "more", hidden: true});
  box.before(hint);
  const look = () => {
    hint.hidden = box.scrollWidth <= box.clientWidth + 4;
    box.classList.toggle("fits", box.scrollWidth <= box.clientWidth);
    const isTall = box.matches(".scroll") && box.scrollHeight > box.clientHeight + 4;
    hint.textContent = isTall ? "Scroll sideways and down for more" : "Scroll sideways for more";
  };
  document.fonts.ready.then(look);
  addEventListener("resize", look);
}

/**
 * Marks each number that is partly under the fixed first column, which would otherwise read as a
 * smaller number.
 * @param {Element} box
 * @param {HTMLTableElement} table
 */
function markHiddenDigits(box, table) {
  const text = document.createRange();
  box.addEventListener("scroll", () => {
    const [fixed, ...headings] = table.rows[0].cells;
    const edge = fixed.getBoundingClientRect().right;
    const column = 1 + headings.findIndex(heading => heading.getBoundingClientRect().right > edge);
    const isCut = [...table.rows].map(row => {
      text.selectNodeContents(row.cells[column]);
      const {left, right} = text.getBoundingClientRect();
      return column > 0 && left < edge && edge < right;
    });
    isCut.forEach((cut, row) => table.rows[row].classList.toggle("cut", cut));
  });
}

for (const box of document.querySelectorAll(".scroll, .drawing, .display")) {
  hintAtScrolling(box);
  const table = box.querySelector("table");
  if (table) markHiddenDigits(box, table);
}
