// A picture of a board that answers: a chosen cell lights up its lines, and a game can be stepped through.
import {COLOURS, Overlay, boardOf, cellOf} from "./overlay.js";
import {element, listenForChoice} from "./picker.js";

/** A tap this close to a cell, in pixels, chooses it. */
const FINGER = 24;
/** The colour of each Δ from 1, as in `figure/canvas/style.rs`. */
const DELTA_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#222222", "#e69f00", "#56b4e9", "#808080"];

/**
 * @param {"line" | "box"} symbol
 * @param {string} colour
 * @param {string} words
 * @returns {HTMLElement}
 */
function keyEntry(symbol, colour, words) {
  // The sample is styled here, since a user's own stylesheet may know nothing of it.
  const sample = element("span", "");
  const size = symbol === "line" ? "width: 1.2em" : "width: .7em; height: .7em";
  sample.style.cssText = `display: inline-block; ${size}; border: 2px solid ${colour}; forced-color-adjust: none; vertical-align: middle`;
  const entry = element("span", "");
  entry.append(sample, ` ${words} `);
  return entry;
}

/**
 * Lights up the lines through a cell and any pair or block that holds it, and counts the lines.
 * @param {Overlay} overlay
 * @param {import("./overlay.js").LiveBoard} board
 * @param {import("./picker.js").Area} area
 * @returns {HTMLElement[]} A key to the colours that the picture's legend does not explain.
 */
function lightUp(overlay, board, area) {
  const cell = cellOf(area);
  const lines = board.lines.map((cells, place) => ({cells, delta: board.deltas[place]}))
    .filter(line => line.cells.includes(cell));
  const block = board.blocks.find(segments => segments.flat().includes(cell)) ?? [];
  const isCover = board.blocks.length > 0;
  const isByDelta = board.legend_deltas.length > 0;
  // The legend of a cover has taken the usual colour.
  const plain = isCover ? COLOURS.X : COLOURS.lit;
  /** @type {(delta: number) => string} */
  const colourOf = delta => (isByDelta && DELTA_COLOURS[(delta - 1) % DELTA_COLOURS.length]) || plain;

  // In a cover, the block matters more than the lines.
  const width = isCover || lines.length > 30 ? 14 : 24;
  const tints = new Map(lines.flatMap(line => line.cells.map(other => [other, colourOf(line.delta)])));
  if (isByDelta) tints.delete(cell);
  if (!isCover) tints.forEach((colour, other) => overlay.tint(other, colour));
  lines.forEach(line => overlay.join(line.cells, colourOf(line.delta), width));
  new Set(block.flat()).forEach(other => overlay.tint(other, COLOURS.block, 22));
  if (block.length > 1) block.forEach(segment => overlay.join(segment, COLOURS.block, 20));
  overlay.keepTextClear();

  const count = board.counts[cell];
  const counted = `${count.toLocaleString("en")} ${count === 1 ? "line" : "lines"}`;
  overlay.say(`${area.textContent}: `, lines.length < count ? `${counted}, too many to show` : counted);

  const key = [];
  const deltas = isByDelta ? [...new Set(lines.map(line => line.delta))].sort((a, b) => a - b) : [];
  for (const delta of deltas.filter(each => isCover || !board.legend_deltas.includes(each))) {
    key.push(keyEntry("line", colourOf(delta), `Δ = ${delta}`));
  }
  if (isCover && !isByDelta && lines.length) key.push(keyEntry("line", plain, "its lines"));
  if (block.length) key.push(keyEntry("box", COLOURS.block, block.length > 1 ? "its block" : "its pair"));
  if (block.length > 1) key.push(keyEntry("line", COLOURS.block, "segments"));
  return key;
}

/**
 * @param {HTMLElement} drawing
 * @param {import("./overlay.js").LiveBoard} board
 */
function answerChoices(drawing, board) {
  const last = board.moves.length;
  let step = last;
  /** @type {import("./picker.js").Area | undefined} */
  let chosen;
  const overlay = new Overlay(drawing, board, show);
  const key = overlay.words.appendChild(element("div", "key"));
  const clearChoice = listenForChoice(drawing, "board; arrow keys choose a cell", FINGER, area => {
    chosen = area;
    show();
  });
  /** @type {[string, () => number][]} */
  const steps = [
    ["Start", () => 0],
    ["Back", () => Math.max(step - 1, 0)],
    ["Next", () => Math.min(step + 1, last)],
    ["End", () => last],
  ];
  const buttons = (last ? steps : []).map(([label, target]) => overlay.addButton(label, () => {
    step = target();
    clearChoice();
  }));

  function show() {
    overlay.clear(chosen?.dataset.copy);
    for (const part of drawing.querySelectorAll("g")) {
      if (part.dataset.move) part.style.display = Number(part.dataset.move) > step ? "none" : "";
      if (part.matches(".lines")) part.style.opacity = chosen ? "0.15" : "";
    }
    buttons.forEach((button, place) => button.setAttribute("aria-disabled", String(steps[place][1]() === step)));
    if (last) overlay.recordMoves(board.moves.slice(0, step));
    key.replaceChildren();
    if (chosen) {
      key.append(...lightUp(overlay, board, chosen));
    } else if (step === last && board.ending) {
      overlay.say(last ? `After move ${last}: ` : "", board.ending);
    } else if (step) {
      overlay.say("", `${board.players[(step - 1) % 2]} has made move ${step} of ${last}`);
    } else {
      const hint = drawing.closest(".part:not(:first-child)") ? "" : "Choose a cell to see its lines.";
      overlay.say("", last ? "the empty board" : hint);
    }
  }
  show();
}

for (const drawing of document.querySelectorAll(".drawing[data-board]")) {
  if (!(drawing instanceof HTMLElement)) continue;
  const board = boardOf(drawing);
  if (!board.game) answerChoices(drawing, board);
}
