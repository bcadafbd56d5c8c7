// A picture of a board that answers: a chosen cell lights up its lines, and a game can be stepped through.
import {COLOURS, Overlay, boardOf, cellOf, markOf} from "./overlay.js";
import {listenForChoice} from "./picker.js";

/**
 * Lights up the lines through a cell and any pair or block that holds it, and counts the lines.
 * @param {Overlay} overlay
 * @param {import("./overlay.js").LiveBoard} board
 * @param {import("./picker.js").Area} area
 */
function lightUp(overlay, board, area) {
  const cell = cellOf(area);
  const lines = board.lines.filter(line => line.includes(cell));
  const block = board.blocks.find(segments => segments.flat().includes(cell)) ?? [];
  // In a cover, the block matters more than the lines.
  const width = block.length || lines.length > 30 ? 12 : 24;
  if (!block.length) new Set(lines.flat()).forEach(other => overlay.tint(other, COLOURS.lit));
  lines.forEach(line => overlay.join(line, COLOURS.lit, width));
  new Set(block.flat()).forEach(other => overlay.tint(other, COLOURS.block, 22));
  block.forEach(segment => overlay.join(segment, COLOURS.block, 14));
  const count = board.counts[cell];
  const counted = `${count.toLocaleString("en")} ${count === 1 ? "line" : "lines"}`;
  overlay.say(`${area.textContent}: `, lines.length < count ? `${counted}, too many to show` : counted);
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
  const overlay = new Overlay(drawing, show);
  const clearChoice = listenForChoice(drawing, "board; arrow keys choose a cell", area => {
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
      if (part.matches(".lines")) part.style.opacity = chosen ? "0.2" : "";
    }
    buttons.forEach((button, place) => button.setAttribute("aria-disabled", String(steps[place][1]() === step)));
    if (last) overlay.recordMoves(board.moves.slice(0, step));
    if (chosen) {
      lightUp(overlay, board, chosen);
    } else if (step === last && board.ending) {
      overlay.say(last ? `After move ${last}: ` : "", board.ending);
    } else if (step) {
      overlay.say("", `${markOf(step - 1)} has made move ${step} of ${last}`);
    } else {
      overlay.say("", last ? "the empty board" : "Choose a cell to see its lines.");
    }
  }
  show();
}

for (const drawing of document.querySelectorAll(".drawing[data-board]")) {
  if (!(drawing instanceof HTMLElement)) continue;
  const board = boardOf(drawing);
  if (!board.game) answerChoices(drawing, board);
}
