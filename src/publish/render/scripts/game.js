// A game against a verified strategy.
import {COLOURS, Overlay, boardOf, cellOf, markOf} from "./overlay.js";
import {areasOf, element, listenForChoice} from "./picker.js";
import {Position} from "./position.js";
import {guide} from "./strategy.js";

/**
 * @param {string} packed
 * @returns {Promise<import("./strategy.js").Playbook>}
 */
function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

/**
 * @param {HTMLElement} drawing
 * @param {import("./overlay.js").LiveBoard} board
 * @param {import("./overlay.js").LiveGame} game
 */
async function play(drawing, board, {playbook: packed, introduction, argument, endings}) {
  /**
   * A move that is made while the playbook is being unpacked waits here.
   * @type {import("./picker.js").Area[]}
   */
  const early = [];
  /** @type {(area: import("./picker.js").Area) => unknown} */
  let press = area => early.push(area);
  const description = drawing.getAttribute("aria-label") ?? "";
  const describeChoice = () => {
    const area = areasOf(drawing).find(each => each.matches(".chosen"));
    drawing.setAttribute("aria-label", area ? `${area.textContent}, ${area.dataset.mark ?? "free"}` : description);
  };
  // Only a tap on a cell is a move.
  listenForChoice(drawing, "game; arrow keys choose a cell, and Enter takes it", 0, (area, isPressed) => {
    if (area && isPressed) press(area);
    describeChoice();
  });
  drawing.classList.add("game");
  const hint = drawing.previousElementSibling;
  (hint?.matches(".more") ? hint : drawing).before(element("p", "introduction", introduction));

  const playbook = await unpack(packed);
  const rules = {cells: board.counts.length, lines: playbook.lines, game: playbook.game};
  const answer = guide(playbook, rules);
  const opening = playbook.owner === "first" ? 1 : 0;
  /** @type {number[]} */
  const moves = [];
  /**
   * The moves that "Start again" cleared, which "Take back" restores until a new one is made.
   * @type {number[]}
   */
  let cleared = [];
  const overlay = new Overlay(drawing, board, show);
  const verdict = element("span", "verdict");
  overlay.status.before(verdict);
  overlay.buttons.after(element("p", "introduction", argument));
  const buttons = [
    overlay.addButton("Take back", () => {
      // The reader's last move goes, with the answer to it if there was one.
      if (moves.length > opening) moves.length -= moves.length % 2 === opening ? 2 : 1;
      else moves.push(...cleared.splice(0));
      show();
    }),
    overlay.addButton("Start again", () => {
      if (moves.length > opening) cleared = moves.splice(opening);
      show();
    }),
  ];

  /** @returns {{position: Position, won: number[][], ending: string | undefined}} */
  function state() {
    const position = new Position(rules, moves);
    const won = [position.winningLines(0, 0), position.winningLines(1, 0)];
    const winner = won.findIndex(lines => lines.length);
    const ending = endings[winner] ?? (moves.length === rules.cells ? endings[2] : undefined);
    return {position, won: won.flat(), ending};
  }

  function show() {
    const {position, won, ending} = state();
    overlay.clear();
    overlay.recordMoves(moves);
    describeChoice();
    const isAtStart = moves.length === opening;
    buttons[0].setAttribute("aria-disabled", String(isAtStart && !cleared.length));
    buttons[1].setAttribute("aria-disabled", String(isAtStart));
    /** @type {(cell: number) => string} */
    const name = cell => overlay.area(cell).textContent;
    const last = moves.at(-1);
    if (last !== undefined) overlay.tint(last, "#e69f00", 20);
    new Set(won.flat()).forEach(cell => overlay.tint(cell, COLOURS.win));
    won.forEach(line => overlay.join(line, COLOURS.win, 40));
    moves.forEach((cell, made) => overlay.sign(cell, markOf(made), COLOURS[markOf(made)]));
    const threats = ending ? [] : [position.threats(0), position.threats(1)];
    new Set(threats.flat()).forEach(cell => overlay.sign(cell, "!", COLOURS.lit));
    const warnings = threats.map((at, player) => (at.length ? `${markOf(player)} threatens ${at.map(name).join(" ")}. ` : ""));
    const played = last === undefined ? "" : `${markOf(moves.length - 1)} plays ${name(last)}. `;
    const hasIdleLine = rules.game === "maker-breaker"
      && rules.lines.some(line => line.every(cell => position.holders[cell] === 1));
    const remark = hasIdleLine ? "Breaker’s lines do not count. " : "";
    const prompt = isAtStart ? "Your move: choose a free cell." : "Your move.";
    overlay.say(played + remark, ending ?? warnings.join("") + prompt);
    overlay.words.classList.toggle("ended", Boolean(ending));
    // The page cannot lose.
    verdict.textContent = ending ? (ending === "draw" ? "Game over: " : "You lose: ") : "";
  }

  function reply() {
    const cell = state().ending ? undefined : answer(moves);
    if (cell !== undefined) moves.push(cell);
  }

  press = area => {
    if (state().ending || moves.includes(cellOf(area))) return;
    moves.push(cellOf(area));
    cleared = [];
    reply();
    show();
    // On a tall board, the reply may be screens away.
    const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
    overlay.area(moves[moves.length - 1]).scrollIntoView({behavior, block: "nearest", inline: "nearest"});
  };
  if (opening) reply();
  show();
  early.forEach(press);
}

for (const drawing of document.querySelectorAll(".drawing[data-board]")) {
  if (!(drawing instanceof HTMLElement)) continue;
  const board = boardOf(drawing);
  if (board.game) play(drawing, board, board.game);
}
