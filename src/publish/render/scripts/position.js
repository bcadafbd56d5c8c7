// A position of a game: who holds what, who threatens what, and how much each line weighs.
// It answers as `Table` does in `maths/game/certificate/table.rs`.

/** @typedef {0 | 1} Player The first player is 0. */

/** A line that lacks c cells weighs 2⁻ᶜ of `WHOLE`, and no less than 1. */
const PRECISION = 100;
export const WHOLE = 1n << BigInt(PRECISION);

/**
 * @param {number} number A number of moves, or one more than a player.
 * @returns {Player}
 */
export function playerAfter(number) {
  return number % 2 ? 1 : 0;
}

export class Position {
  /**
   * @param {{cells: number, lines: number[][], game: string}} rules
   * @param {number[]} moves
   */
  constructor(rules, moves) {
    this.rules = rules;
    /** @type {(Player | undefined)[]} */
    this.holders = Array.from({length: rules.cells});
    moves.forEach((cell, made) => (this.holders[cell] = playerAfter(made)));
  }

  /**
   * @param {number} cell
   * @returns {boolean}
   */
  isFree(cell) {
    return cell < this.rules.cells && this.holders[cell] === undefined;
  }

  /**
   * The lines on which a player's opponent has no mark.
   * @param {Player} player
   * @returns {number[][]}
   */
  openLines(player) {
    return this.rules.lines.filter(line => line.every(cell => (this.holders[cell] ?? player) === player));
  }

  /**
   * The lines with which a player would win, and of which they lack this many cells.
   * @param {Player} player
   * @param {number} lacking
   * @returns {number[][]}
   */
  winningLines(player, lacking) {
    if (player === 1 && this.rules.game === "maker-breaker") return [];
    return this.openLines(player).filter(line => line.filter(cell => this.isFree(cell)).length === lacking);
  }

  /**
   * The free cells at which a player would win, in rising order.
   * @param {Player} player
   * @returns {number[]}
   */
  threats(player) {
    const cells = this.winningLines(player, 1).flat().filter(cell => this.isFree(cell));
    return [...new Set(cells)].sort((a, b) => a - b);
  }

  /**
   * The weight of the first player's open lines in all, and the first free cell at which it is most.
   * @returns {{total: bigint, heaviest: number}}
   */
  weigh() {
    const through = this.holders.map(() => 0n);
    let total = 0n;
    for (const line of this.openLines(0)) {
      const free = line.filter(cell => this.isFree(cell));
      const weight = WHOLE >> BigInt(Math.min(free.length, PRECISION));
      total += weight;
      free.forEach(cell => (through[cell] += weight));
    }
    const first = this.holders.indexOf(undefined);
    return {total, heaviest: through.reduce((best, weight, cell) => (weight > through[best] ? cell : best), first)};
  }
}
