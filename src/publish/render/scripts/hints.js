// Fits a table, a figure or a formula to its box where it can, and says so when one is cut off.
import {labelCells, markHiddenDigits, pinKeys} from "./tables.js";

/** What is too wide by less than this share is squeezed, if that makes it fit. */
const NEAR_MISS = 0.07;

/**
 * @param {Element} box
 * @param {HTMLTableElement | null} table
 */
function fit(box, table) {
  const excess = () => box.scrollWidth / box.clientWidth - 1;
  box.classList.remove("squeezed", "cards");
  if (excess() > 0 && excess() < NEAR_MISS) {
    box.classList.add("squeezed");
    box.classList.toggle("squeezed", excess() <= 0);
  }
  // Numbers are compared down a column, but words are read a row at a time.
  if (table && excess() > 0 && !table.querySelector("th:not(.words)")) {
    labelCells(table);
    box.classList.add("cards");
  }
  box.classList.toggle("fits", excess() <= 0);
  if (table) pinKeys(box, table);
}

/** @param {Element} box */
function hintAtScrolling(box) {
  const table = box.querySelector("table");
  const hint = Object.assign(document.createElement("p"), {className: "more", hidden: true});
  box.before(hint);
  let width = 0;
  const look = () => {
    width = document.documentElement.clientWidth;
    fit(box, table);
    hint.hidden = box.scrollWidth <= box.clientWidth + 4;
    const isTall = box.matches(".scroll") && box.scrollHeight > box.clientHeight + 4;
    hint.textContent = isTall ? "Scroll sideways and down for more" : "Scroll sideways for more";
    if (table) markHiddenDigits(table);
  };
  document.fonts.ready.then(look);
  // A phone changes its height as it scrolls, and fitting again would move the page.
  addEventListener("resize", () => width !== document.documentElement.clientWidth && look());
  if (table) box.addEventListener("scroll", () => markHiddenDigits(table));
}

document.querySelectorAll(".scroll, .drawing, .display").forEach(hintAtScrolling);
