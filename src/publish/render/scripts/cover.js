// Where the second player must answer in a cover, as `answers_due` finds in `maths/game/certificate`.

/** The game inside one block. A set of its cells is a number, with a bit for each. */
class BlockGame {
  /** @param {number[]} segments */
  constructor(segments) {
    this.segments = segments;
    /** @type {Map<number, boolean>} */
    this.solved = new Map();
  }

  /**
   * The bit of each free cell of the unblocked segments.
   * @param {number} attacker
   * @param {number} defender
   * @returns {number[]}
   */
  usefulCells(attacker, defender) {
    const free = this.segments.reduce((all, segment) => (segment & defender ? all : all | segment), 0) & ~attacker;
    const bits = [];
    for (let rest = free; rest; rest &= rest - 1) bits.push(rest & -rest);
    return bits;
  }

  /**
   * Whether the defender gets a cell of every segment, with the attacker to move.
   * @param {number} attacker
   * @param {number} defender
   * @returns {boolean}
   */
  isHeld(attacker, defender) {
    const key = (attacker << 16) | defender;
    const isHeld = this.solved.get(key) ?? (
      this.segments.every(segment => segment & ~attacker)
      && this.usefulCells(attacker, defender).every(bit => this.answer(attacker | bit, defender))
    );
    this.solved.set(key, isHeld);
    return isHeld;
  }

  /**
   * The bit of the first cell with which the defender holds the block.
   * @param {number} attacker
   * @param {number} defender
   * @returns {number | undefined}
   */
  answer(attacker, defender) {
    return this.usefulCells(attacker, defender).find(bit => this.isHeld(attacker, defender | bit));
  }
}

/**
 * Blocks of one shape share a game, and so what has been solved of it.
 * @type {Map<string, BlockGame>}
 */
const blockGames = new Map();

/**
 * The answer in the last pair or block that needs one.
 * @param {import("./position.js").Position} position
 * @param {{pairs: number[][], blocks: number[][][]}} cover
 * @returns {number | undefined}
 */
export function answerInCover(position, {pairs, blocks}) {
  /** @type {(cell: number) => boolean} */
  const isAttacked = cell => position.holders[cell] === 0;
  const due = pairs.filter(pair => pair.some(isAttacked)).flat().filter(cell => position.isFree(cell));
  for (const block of blocks.filter(segments => segments.some(segment => segment.some(isAttacked)))) {
    const cells = [...new Set(block.flat())];
    /** @type {(some: number[]) => number} */
    const bits = some => some.reduce((all, cell) => all | (1 << cells.indexOf(cell)), 0);
    const segments = block.map(bits);
    const game = blockGames.get(segments.join()) ?? new BlockGame(segments);
    blockGames.set(segments.join(), game);
    const [attacker, defender] = [0, 1].map(player => bits(cells.filter(cell => position.holders[cell] === player)));
    const bit = !game.isHeld(attacker, defender) && game.answer(attacker, defender);
    if (bit) due.push(cells[Math.log2(bit)]);
  }
  return due.at(-1);
}
