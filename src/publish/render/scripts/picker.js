// Choosing a point, a bar or a cell of a drawing, by mouse, finger or keyboard.

/** @typedef {SVGPolygonElement} Area A part of a drawing that can be chosen. */

/**
 * A figure may hold a drawing for a desk and another for a phone. This is the one on view.
 * @param {HTMLElement} drawing
 * @returns {SVGSVGElement}
 */
export function shownSvg(drawing) {
  const all = [...drawing.querySelectorAll("svg")];
  return all.find(svg => svg.getClientRects().length) ?? all[0];
}

/**
 * @param {Element} within
 * @returns {Area[]}
 */
export function areasOf(within) {
  return [...within.querySelectorAll("polygon")].filter(area => area.matches(".hover"));
}

/**
 * In the units of the drawing. `getBBox` would lay the page out again after each shape that is drawn.
 * @param {Area} area
 * @returns {DOMRect}
 */
export function boxOf(area) {
  const numbers = area.getAttribute("points")?.split(/[ ,]/).map(Number) ?? [];
  const [xs, ys] = [0, 1].map(axis => numbers.filter((_, place) => place % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/**
 * @param {Area} area
 * @returns {DOMPoint}
 */
export function centreOf(area) {
  const box = boxOf(area);
  const point = area.dataset.point?.split(",").map(Number);
  return new DOMPoint(...(point ?? [box.x + box.width / 2, box.y + box.height / 2]));
}

/**
 * @param {Area} area
 * @returns {DOMPoint}
 */
export function onScreen(area) {
  return centreOf(area).matrixTransform(area.getScreenCTM() ?? undefined);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} [text]
 * @returns {HTMLElement}
 */
export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

/**
 * The area of least finite cost. Of a tie it is the last, which is drawn on top.
 * @param {Area[]} areas
 * @param {{x: number, y: number}} from
 * @param {(across: number, down: number) => number} cost
 * @returns {Area | undefined}
 */
function nearest(areas, from, cost) {
  let best;
  let least = Number.MAX_VALUE;
  for (const area of areas) {
    const to = onScreen(area);
    const each = cost(to.x - from.x, to.y - from.y);
    if (each <= least) [best, least] = [area, each];
  }
  return best;
}

/**
 * The area to which a key leads, if it is a key that moves.
 * @param {string} key
 * @param {Area[]} areas
 * @param {Area | undefined} from
 * @returns {Area | undefined}
 */
function afterKey(key, areas, from) {
  /** @type {(places: number) => Area} */
  const inOrder = places => (from ? (areas[areas.indexOf(from) + places] ?? from) : areas[0]);
  /** @type {(right: number, down: number) => Area} */
  const towards = (right, down) => {
    // Left and right follow a curve, wherever it goes.
    if (!from || (from.dataset.point && right)) return inOrder(right);
    const found = nearest(areas, onScreen(from), (x, y) => {
      const ahead = x * right + y * down;
      return ahead > 0.5 ? ahead + 20 * Math.abs(x * down + y * right) : Infinity;
    });
    return found ?? inOrder(right + down);
  };
  switch (key) {
    case "ArrowRight": return towards(1, 0);
    case "ArrowLeft": return towards(-1, 0);
    case "ArrowDown": return towards(0, 1);
    case "ArrowUp": return towards(0, -1);
    case "PageDown": return inOrder(1);
    case "PageUp": return inOrder(-1);
    case "Home": return areas[0];
    case "End": return areas.at(-1);
    default: return undefined;
  }
}

/**
 * Calls `onChoice` whenever the choice changes, and gives a function that clears it.
 * @param {HTMLElement} drawing
 * @param {string} description What a screen reader calls the drawing.
 * @param {number} reach A tap beside every area chooses the nearest, if it is within this many pixels.
 * @param {(area: Area | undefined, isPressed: boolean) => void} onChoice An area is pressed by a
 *   tap, a click, Enter or the space bar, and not when the arrow keys only move to it.
 * @returns {() => void}
 */
export function listenForChoice(drawing, description, reach, onChoice) {
  drawing.setAttribute("role", "application");
  drawing.setAttribute("aria-roledescription", description);
  const areas = () => areasOf(shownSvg(drawing));
  /** @type {Area | undefined} */
  let chosen;
  /** @type {(area?: Area, isPressed?: boolean) => void} */
  const choose = (area, isPressed = false) => {
    chosen?.classList.remove("chosen");
    chosen = area;
    area?.classList.add("chosen");
    onChoice(area, isPressed);
  };

  /** @type {PointerEvent | undefined} */
  let touch;
  drawing.addEventListener("pointerdown", event => {
    touch = event.pointerType === "touch" ? event : undefined;
  });
  drawing.addEventListener("click", event => {
    // A phone moves a click onto a shape near the finger, so this goes by where the finger was.
    const finger = event.isTrusted ? touch : undefined;
    touch = undefined;
    const target = finger ? document.elementFromPoint(finger.x, finger.y) : event.target;
    const under = areas().find(area => area === target && !area.dataset.point);
    /** @type {(x: number, y: number) => number} */
    const withinReach = (x, y) => (Math.hypot(x, y) < reach ? Math.hypot(x, y) : Infinity);
    if (under || reach) choose(under ?? nearest(areas(), finger ?? event, withinReach), true);
  });
  drawing.addEventListener("keydown", event => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === "Escape") choose();
    const isPressed = event.key === "Enter" || event.key === " ";
    const area = isPressed ? chosen : afterKey(event.key, areas(), chosen);
    if (!area) return;
    event.preventDefault();
    area.scrollIntoView({block: "nearest", inline: "nearest"});
    choose(area, isPressed);
  });
  drawing.addEventListener("focus", () => {
    if (drawing.matches(":focus-visible") && !chosen) choose(areas()[0]);
  });
  new ResizeObserver(() => {
    if (chosen && !shownSvg(drawing).contains(chosen)) choose();
  }).observe(drawing);
  return () => choose();
}
