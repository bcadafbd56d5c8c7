// Keeps a table that is wider than its box readable: each row can be told, and no number misleads.

/** Pinned columns may take this share of the box. */
const MOST_PINNED = 0.55;

/**
 * Gives each cell its column's heading, for when the rows are shown as cards.
 * @param {HTMLTableElement} table
 */
export function labelCells(table) {
  const [{cells: headings}, ...rows] = table.rows;
  for (const cell of rows.flatMap(row => [...row.cells])) cell.dataset.label = headings[cell.cellIndex].textContent;
}

/**
 * The first column always stays in sight. This pins as many more as it takes to tell the rows apart.
 * @param {Element} box
 * @param {HTMLTableElement} table
 */
export function pinKeys(box, table) {
  for (const cell of table.querySelectorAll(".pinned")) cell.classList.remove("pinned");
  table.style.removeProperty("--room");
  if (box.scrollWidth <= box.clientWidth) return;
  const rows = [...table.rows];
  const widths = [...rows[0].cells].map(heading => heading.getBoundingClientRect().width);
  let names = rows.map(() => "");
  let pinned = widths[0];
  for (let column = 1; column < Number(table.dataset.keys); column += 1) {
    names = rows.map((row, place) => `${names[place]} ${row.cells[column - 1].textContent}`.trim());
    const areDistinct = !names.includes("") && new Set(names).size === rows.length;
    if (areDistinct || pinned + widths[column] > MOST_PINNED * box.clientWidth) break;
    for (const {cells} of rows) {
      cells[column].classList.add("pinned");
      cells[column].style.setProperty("--left", `${Math.floor(pinned)}px`);
    }
    pinned += widths[column];
  }
  // Words wrap to the room that is left, so that a whole cell can be seen at once.
  table.style.setProperty("--room", `${Math.max(box.clientWidth - pinned, (1 - MOST_PINNED) * box.clientWidth)}px`);
}

/**
 * Marks each number that is partly under the pinned columns, which would otherwise read as a
 * smaller number.
 * @param {HTMLTableElement} table
 */
export function markHiddenDigits(table) {
  const text = document.createRange();
  const headings = [...table.rows[0].cells];
  const lastPinned = headings.findLast(heading => getComputedStyle(heading).left !== "auto") ?? headings[0];
  const edge = lastPinned.getBoundingClientRect().right;
  const next = headings.slice(lastPinned.cellIndex + 1).find(heading => heading.getBoundingClientRect().right > edge);
  const isCut = [...table.rows].map(row => {
    if (!next) return false;
    text.selectNodeContents(row.cells[next.cellIndex]);
    const {left, right} = text.getBoundingClientRect();
    return left < edge && edge < right;
  });
  isCut.forEach((cut, row) => table.rows[row].classList.toggle("cut", cut));
}
