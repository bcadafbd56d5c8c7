// What a script draws over the still picture of a board, and the words and buttons under it.
import {areasOf, boxOf, centreOf, element, shownSvg} from "./picker.js";

/**
 * What Rust tells the page of a board. Cells go by their flat indices.
 * @typedef {object} LiveBoard
 * @property {number[]} counts The number of lines through each cell.
 * @property {number[][]} lines Empty where there are too many to list.
 * @property {number[]} deltas The Δ of each of those lines.
 * @property {number[]} periods The side of each axis that wraps, and 0 for any other. Empty if none does.
 * @property {number[][]} cells The coordinates of each cell, if some axis wraps.
 * @property {number[]} legend_deltas Each Δ to which the legend gives a colour.
 * @property {number[][][]} blocks The segments of each block of a cover. A pair has one segment.
 * @property {number[]} moves
 * @property {string[]} players What the first player and the second are called, if there are pieces.
 * @property {string | null} ending How the game stands after those moves, if it is decided.
 * @property {LiveGame | null} game
 *
 * @typedef {object} LiveGame
 * @property {string} playbook As JSON, under gzip and base 64.
 * @property {string} introduction Who is who, and how each wins.
 * @property {string} argument Why the page cannot lose.
 * @property {[string, string, string]} endings The words for a line of X, a line of O, and neither.
 */

export const COLOURS = {X: "#22262b", O: "#0072b2", lit: "#d55e00", block: "#7a3fa0", win: "#009e73"};

/** Each mask on a page needs an id of its own. */
let masks = 0;

/**
 * @param {HTMLElement} drawing
 * @returns {LiveBoard}
 */
export function boardOf(drawing) {
  return JSON.parse(drawing.dataset.board ?? "");
}

/**
 * @param {import("./picker.js").Area} area
 * @returns {number}
 */
export function cellOf(area) {
  return Number(area.dataset.index);
}

/**
 * @param {number} move Counted from 0.
 * @returns {"X" | "O"}
 */
export function markOf(move) {
  return move % 2 ? "O" : "X";
}

export class Overlay {
  /**
   * @param {HTMLElement} drawing
   * @param {LiveBoard} board
   * @param {() => void} redraw Called whenever the cells may have moved on the screen.
   */
  constructor(drawing, board, redraw) {
    this.drawing = drawing;
    this.board = board;
    this.cellAt = new Map(this.board.cells.map((at, cell) => [String(at), cell]));
    this.copy = "0";
    this.layer = document.createElementNS("http://www.w3.org/2000/svg", "g");
    this.layer.setAttribute("class", "overlay");
    this.layer.setAttribute("pointer-events", "none");
    /** @type {Map<number, import("./picker.js").Area>} */
    this.areas = new Map();
    for (const area of areasOf(drawing)) area.dataset.index = area.dataset.cell;

    this.detail = element("span", "detail");
    this.detail.setAttribute("aria-live", "polite");
    this.status = element("span", "");
    this.status.setAttribute("role", "status");
    this.buttons = element("p", "buttons");
    this.words = element("p", "words-under");
    this.words.append(this.detail, this.status);
    drawing.after(this.words, this.buttons);
    new ResizeObserver(redraw).observe(drawing);
    drawing.addEventListener("turn", redraw);
  }

  /**
   * Starts a new overlay on one copy of the board.
   * @param {string} [copy] A picture with several panels has a copy in each.
   */
  clear(copy = "0") {
    const svg = shownSvg(this.drawing);
    this.layer.replaceChildren();
    if (this.layer.parentNode === svg && this.copy === copy) return;
    this.copy = copy;
    svg.append(this.layer);
    for (const area of areasOf(this.drawing)) {
      // Only the cells that are on view can be chosen.
      if (svg.contains(area)) area.dataset.cell = area.dataset.index;
      else delete area.dataset.cell;
      if (svg.contains(area) && area.dataset.copy === copy) this.areas.set(cellOf(area), area);
    }
  }

  /**
   * @param {string} detail
   * @param {string} status
   */
  say(detail, status) {
    // A screen reader repeats whatever is set again.
    if (this.detail.textContent !== detail) this.detail.textContent = detail;
    if (this.status.textContent !== status) this.status.textContent = status;
  }

  /**
   * @param {string} label
   * @param {() => void} act
   * @returns {HTMLElement}
   */
  addButton(label, act) {
    const button = element("button", "", label);
    button.addEventListener("click", act);
    this.buttons.append(button);
    return button;
  }

  /**
   * Gives each cell the attribute `data-mark`, once it is taken.
   * @param {number[]} moves
   */
  recordMoves(moves) {
    for (const area of areasOf(this.drawing)) {
      const move = moves.indexOf(cellOf(area));
      if (move < 0) delete area.dataset.mark;
      else if (area.dataset.mark !== markOf(move)) area.dataset.mark = markOf(move);
    }
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes Lengths are in tenths of a pixel.
   * @param {Element} [parent]
   * @returns {Element}
   */
  shape(tag, attributes, parent = this.layer) {
    const shape = document.createElementNS(this.layer.namespaceURI, tag);
    for (const [name, value] of Object.entries({fill: "none", ...attributes})) {
      shape.setAttribute(name, String(value));
    }
    return parent.appendChild(shape);
  }

  /**
   * @param {number} cell
   * @returns {import("./picker.js").Area}
   */
  area(cell) {
    const area = this.areas.get(cell);
    if (!area) throw new Error(`the picture has no cell ${cell}`);
    return area;
  }

  /**
   * @param {number} cell
   * @param {string} colour
   * @param {number} [rim] The width of an outline.
   */
  tint(cell, colour, rim = 0) {
    const points = this.area(cell).getAttribute("points") ?? "";
    this.shape("polygon", {points, fill: colour, "fill-opacity": 0.22, stroke: colour, "stroke-width": rim});
  }

  /**
   * Joins the cells of a line. As in `figure/boards/track.rs`, a step that wraps is a stub at each end.
   * @param {number[]} cells
   * @param {string} colour
   * @param {number} width
   */
  join(cells, colour, width) {
    /** @type {(cell: number) => {x: number, y: number}} */
    const centre = cell => centreOf(this.area(cell));
    const strokes = cells.slice(1).map((cell, place) => {
      const [from, to, plain] = [centre(cells[place]), centre(cell), this.plainStep(cells[place], cell)];
      if (!plain) return `M${from.x},${from.y} L${to.x},${to.y}`;
      const [x, y] = [centre(plain[1]).x - centre(plain[0]).x, centre(plain[1]).y - centre(plain[0]).y];
      const share = Math.min(0.5, (0.75 * boxOf(this.area(cell)).width) / Math.hypot(x, y));
      return `M${from.x},${from.y} l${share * x},${share * y} M${to.x},${to.y} l${-share * x},${-share * y}`;
    });
    const look = {stroke: colour, "stroke-width": width, "stroke-opacity": 0.8, "stroke-linecap": "round"};
    this.shape("path", {class: "join", d: strokes.join(" "), ...look});
  }

  /**
   * If the step between these cells wraps: two cells that are the same step apart without wrapping.
   * @param {number} from
   * @param {number} to
   * @returns {[number, number] | undefined}
   */
  plainStep(from, to) {
    const {periods, cells} = this.board;
    const differences = periods.map((_, axis) => cells[to][axis] - cells[from][axis]);
    const step = differences.map((it, axis) => (2 * Math.abs(it) > periods[axis] ? it - Math.sign(it) * periods[axis] : it));
    if (step.every((it, axis) => it === differences[axis])) return undefined;
    for (const [start, at] of cells.entries()) {
      const end = this.cellAt.get(String(at.map((it, axis) => it + step[axis])));
      if (end !== undefined) return [start, end];
    }
    return undefined;
  }

  /** Breaks the lines drawn so far wherever they would cross the picture's text. */
  keepTextClear() {
    const svg = shownSvg(this.drawing);
    const toDrawing = svg.getScreenCTM()?.inverse();
    const boxes = [...svg.querySelectorAll("text")].map(text => text.getBoundingClientRect());
    const whole = {x: 0, y: 0, width: "100%", height: "100%"};
    const mask = this.shape("mask", {id: `text-mask.${masks += 1}`, maskUnits: "userSpaceOnUse", ...whole});
    this.shape("rect", {...whole, fill: "#fff"}, mask);
    for (const {left, top, right, bottom} of boxes.filter(box => box.width)) {
      const {x, y} = new DOMPoint(left - 2, top).matrixTransform(toDrawing);
      const end = new DOMPoint(right + 2, bottom).matrixTransform(toDrawing);
      this.shape("rect", {x, y, width: end.x - x, height: end.y - y, rx: 40, fill: "#000"}, mask);
    }
    this.shape("g", {mask: `url(#${mask.id})`}).append(...this.layer.querySelectorAll(".join"));
  }

  /**
   * Draws X or O, in the proportions of `figure/piece.rs`, or the `!` of a threat.
   * @param {number} cell
   * @param {"X" | "O" | "!"} sign
   * @param {string} colour
   */
  sign(cell, sign, colour) {
    const {x, y} = centreOf(this.area(cell));
    const radius = 0.43 * boxOf(this.area(cell)).height;
    const [arm, ring] = [0.6 * radius, 0.66 * radius];
    const d = {
      X: `M${x - arm},${y - arm} l${2 * arm},${2 * arm} m0,${-2 * arm} l${-2 * arm},${2 * arm}`,
      O: `M${x - ring},${y} a${ring},${ring} 0 1 0 ${2 * ring},0 a${ring},${ring} 0 1 0 ${-2 * ring},0`,
      "!": `M${x},${y - arm} v${1.3 * arm} m0,${0.65 * arm} v1`,
    }[sign];
    this.shape("path", {d, class: "sign", stroke: colour, "stroke-width": 0.2 * radius, "stroke-linecap": "round"});
  }
}
