// Turns a pile of boxes or a hypercube. Each shape knows its place in the board's space, so the
// script only projects the shapes again and puts them back in order of depth.
import {areasOf, element, shownSvg} from "./picker.js";

/**
 * @typedef {number[]} Vector
 *
 * @typedef {object} Placement How the space of the board is put on the sheet.
 * @property {[number, number]} centre
 * @property {number} scale
 * @property {Vector[]} rows The directions that point right, down and at the reader, then any unseen.
 *
 * @typedef {object} Shape
 * @property {SVGElement} element
 * @property {Vector[]} points
 */

const RADIANS_A_PIXEL = 0.008;
/** A press that moves fewer pixels than this is a click. */
const LEAST_DRAG = 6;

/** @type {(a: Vector, b: Vector) => number} */
const dot = (a, b) => a.reduce((sum, x, axis) => sum + x * b[axis], 0);

/** @type {(points: Vector[], row: Vector) => number} */
const reachOf = (points, row) => points.reduce((most, point) => Math.max(most, Math.abs(dot(point, row))), 1e-9);

/** @type {(element: SVGElement) => Shape} */
const shapeOf = element => ({element, points: JSON.parse(element.dataset.at ?? "")});

/**
 * The view after a drag. Sideways, it turns as a solid does. Up and down, it tilts; or, with more
 * than three axes, turns through each unseen direction at its own rate.
 * @param {Vector[]} rows
 * @param {number} across
 * @param {number} down
 * @returns {Vector[]}
 */
function turned(rows, across, down) {
  const result = [...rows];
  /** @type {(one: number, other: number, pixels: number) => void} */
  const rotate = (one, other, pixels) => {
    const [cos, sin] = [Math.cos(pixels * RADIANS_A_PIXEL), Math.sin(pixels * RADIANS_A_PIXEL)];
    const [a, b] = [result[one], result[other]];
    result[one] = a.map((x, axis) => cos * x + sin * b[axis]);
    result[other] = b.map((x, axis) => cos * x - sin * a[axis]);
  };
  rotate(0, 2, across);
  if (rows.length === 3) rotate(1, 2, down);
  for (let unseen = 3; unseen < rows.length; unseen += 1) rotate(unseen % 2, unseen, down / (unseen - 2));
  return result;
}

/**
 * Reads a drawing's shapes, and gives a function that draws them in another view.
 * @param {SVGSVGElement} svg
 * @returns {(rows: Vector[]) => void}
 */
function projector(svg) {
  const solids = [...svg.querySelectorAll("g")].filter(group => group.dataset.solid).map(group => ({
    group,
    .../** @type {Placement} */ (JSON.parse(group.dataset.solid ?? "")),
    shapes: [...group.children].filter(child => child instanceof SVGElement).map(shapeOf),
  }));
  const cells = areasOf(svg).map(area => ({...shapeOf(area), corners: [...area.points].map(({x, y}) => [x, y])}));
  const middles = cells.flatMap(cell => cell.points);
  const everything = solids.flatMap(solid => solid.shapes).flatMap(shape => shape.points);
  const {rows: home, scale: cellScale} = solids[solids.length - 1];
  /** @type {(rows: Vector[]) => (depth: number) => number} */
  const nearnessIn = rows => {
    const reach = reachOf(middles, rows[2]);
    return depth => Math.min(1, Math.max(0, 0.5 + depth / reach / 2));
  };
  const nearnessAtHome = nearnessIn(home);

  return rows => {
    const shrink = Math.min(1, ...[0, 1].map(row => reachOf(everything, home[row]) / reachOf(everything, rows[row])));
    const nearness = nearnessIn(rows);
    for (const {group, centre, scale, shapes} of solids) {
      /** @type {(point: Vector, view: Vector[], factor: number) => number[]} */
      const place = (point, view, factor) => centre.map((x, row) => x + factor * scale * dot(point, view[row]));
      const drawn = shapes.map(({element: shape, points}) => {
        const depths = points.map(point => dot(point, rows[2]));
        const near = nearness(depths.reduce((sum, depth) => sum + depth) / depths.length);
        // The tones and sizes are those of `figure/solid.rs`.
        const toned = shape.querySelector("[fill-opacity]");
        for (const name of ["fill-opacity", "stroke-opacity"]) toned?.setAttribute(name, String(0.4 + 0.6 * near));
        const seen = points.map(point => place(point, rows, shrink));
        if (points.length === 1) {
          const size = toned ? (0.65 + 0.7 * near) / (0.65 + 0.7 * nearnessAtHome(dot(points[0], home[2]))) : 1;
          const back = place(points[0], home, 1).map(x => -x);
          shape.setAttribute("transform", `translate(${seen[0]}) scale(${size}) translate(${back})`);
        } else {
          const corners = shape.querySelector("polygon") ? [...seen, seen[0]] : seen;
          for (const part of shape.querySelectorAll("[points]")) part.setAttribute("points", corners.join(" "));
        }
        return {shape, farthest: Math.min(...depths)};
      });
      group.append(...drawn.sort((a, b) => a.farthest - b.farthest).map(({shape}) => shape));
    }
    for (const {element: area, points: [middle], corners} of cells) {
      const shift = [0, 1].map(row => cellScale * (shrink * dot(middle, rows[row]) - dot(middle, home[row])));
      area.setAttribute("points", corners.map(([x, y]) => [x + shift[0], y + shift[1]]).join(" "));
    }
  };
}

/**
 * @param {HTMLElement} drawing
 * @param {Vector[]} home The view of the still picture.
 */
function turnOnDrag(drawing, home) {
  const projectors = new Map([...drawing.querySelectorAll("svg")].map(svg => [svg, projector(svg)]));
  let rows = home;
  /** @type {(view: Vector[]) => void} */
  const look = view => {
    rows = view;
    projectors.get(shownSvg(drawing))?.(rows);
    drawing.dispatchEvent(new Event("turn"));
  };

  const how = home.length > 3
    ? "Drag sideways to turn it, and up or down to turn it through its higher dimensions."
    : "Drag to turn it.";
  const hint = element("p", "hint", `${how} Shift with an arrow key does the same. `);
  const reset = hint.appendChild(element("button", "", "Turn back"));
  reset.addEventListener("click", () => look(home));
  drawing.parentElement?.querySelector(".buttons")?.after(hint);
  drawing.classList.add("turns");

  /** @type {PointerEvent | undefined} */
  let held;
  let hasDragged = false;
  drawing.addEventListener("pointerdown", event => {
    [held, hasDragged] = [event, false];
  });
  addEventListener("pointermove", event => {
    if (!held || event.pointerId !== held.pointerId) return;
    const [across, down] = [event.x - held.x, event.y - held.y];
    if (!hasDragged && Math.hypot(across, down) < LEAST_DRAG) return;
    [held, hasDragged] = [event, true];
    look(turned(rows, across, down));
  });
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (held = undefined));
  // The click that ends a drag chooses no cell.
  drawing.addEventListener("click", event => hasDragged && event.stopImmediatePropagation(), true);
  drawing.addEventListener("keydown", event => {
    const drag = {ArrowLeft: [-15, 0], ArrowRight: [15, 0], ArrowUp: [0, -15], ArrowDown: [0, 15]}[event.key];
    if (!drag || !event.shiftKey) return;
    event.preventDefault();
    look(turned(rows, drag[0], drag[1]));
  });
  addEventListener("resize", () => rows !== home && look(rows));
}

for (const drawing of document.querySelectorAll(".drawing[data-board]")) {
  const placement = drawing.querySelector("[data-solid]")?.getAttribute("data-solid");
  if (drawing instanceof HTMLElement && placement) turnOnDrag(drawing, JSON.parse(placement).rows);
}
