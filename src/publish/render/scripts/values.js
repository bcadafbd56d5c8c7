// Shows the exact value of a chart's point, in a box under the chart. Pointing shows it with no script.
import {areasOf, element, listenForChoice, onScreen} from "./picker.js";

/** @param {HTMLElement} drawing */
function showValues(drawing) {
  const value = element("output", "value");
  const hint = element("p", "hint", "Tap or click the chart to see its exact values.");
  const ring = element("span", "ring");
  ring.hidden = true;
  drawing.after(value, hint, ring);
  /** @type {import("./picker.js").Area | undefined} */
  let chosen;

  const placeRing = () => {
    ring.hidden = true;
    if (!chosen?.dataset.point || !drawing.parentElement) return;
    const {left, right, top} = drawing.parentElement.getBoundingClientRect();
    const at = onScreen(chosen);
    ring.hidden = at.x < left || at.x > right;
    Object.assign(ring.style, {left: `${at.x - left}px`, top: `${at.y - top}px`});
  };
  listenForChoice(drawing, "figure; arrow keys read its values", Infinity, area => {
    chosen = area;
    // A row may break after the bar of a fraction, but never inside a number.
    const parts = area?.textContent.split(/(?<=\/)/) ?? [];
    value.replaceChildren(...parts.flatMap(part => [part, document.createElement("wbr")]));
    if (area) value.scrollIntoView({block: "nearest"});
    placeRing();
  });
  drawing.addEventListener("scroll", placeRing);
  addEventListener("resize", placeRing);
}

for (const drawing of document.querySelectorAll("figure .drawing:not([data-board])")) {
  if (drawing instanceof HTMLElement && areasOf(drawing).length) showValues(drawing);
}
