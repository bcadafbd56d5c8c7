// Chooses the moves of a proof that Rust has verified, as `Guide` does in `maths/game/guide.rs`.
// It takes the proof as true, and checks nothing.
import {answerInCover} from "./cover.js";
import {Position, WHOLE, playerAfter} from "./position.js";

/**
 * @typedef {import("./position.js").Player} Player
 *
 * @typedef {object} Offers What may answer a position that has no entry.
 * @property {number[][]} finishes Runs of threats that win.
 * @property {number[][][]} [pairings]
 *
 * @typedef {Offers & {own: number[], other: number[], play: number}} Entry
 * @typedef {Offers & {symmetries: number[][], entries: Entry[]}} Strategy
 *
 * @typedef {object} Playbook
 * @property {"first" | "second"} owner
 * @property {"ordinary" | "maker-breaker"} game
 * @property {number[][]} lines
 * @property {"heaviest" | {cover: {pairs: number[][], blocks: number[][][]}} | {strategy: Strategy}} method
 */

/** @type {(own: number[], other: number[]) => string} */
const keyOf = (own, other) => [own, other].map(cells => cells.toSorted((a, b) => a - b)).join("/");

/**
 * The first move of a finish, if it wins here. Cells that the owner already has are passed over.
 * @param {Position} start
 * @param {Player} owner
 * @param {number[]} finish
 * @returns {number | undefined}
 */
function startOfWin(start, owner, finish) {
  const [position, other] = [new Position(start.rules, []), playerAfter(owner + 1)];
  position.holders = [...start.holders];
  const first = finish.find(cell => start.holders[cell] !== owner);
  for (const cell of finish) {
    if (position.holders[cell] === owner) continue;
    if (!position.isFree(cell)) break;
    position.holders[cell] = owner;
    if (position.winningLines(owner, 0).length) return first;
    const threats = position.threats(owner);
    if (!threats.length || position.threats(other).length) break;
    if (threats.length > 1) return first;
    position.holders[threats[0]] = other;
  }
  return undefined;
}

/**
 * The second player's move, if a pairing stops the first: the cell that meets every open line which
 * holds no free pair, or the heaviest if there is no such line.
 * @param {Position} position
 * @param {number[][]} pairs
 * @returns {number | undefined}
 */
function guard(position, pairs) {
  const listed = new Set();
  const usable = pairs.filter(pair => {
    const before = listed.size;
    pair.forEach(cell => listed.add(cell));
    return listed.size === before + 2 && pair.every(cell => position.isFree(cell));
  });
  const exposed = position.openLines(0).filter(line => !usable.some(pair => pair.every(cell => line.includes(cell))));
  if (!exposed.length) return position.weigh().heaviest;
  return exposed[0].find(cell => position.isFree(cell) && exposed.every(line => line.includes(cell)));
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number | undefined} attempt
 * @returns {number | undefined}
 */
function firstFound(items, attempt) {
  for (const item of items) {
    const found = attempt(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * Follows a strategy as `Replay::follow` does.
 * @param {Strategy} strategy
 * @param {Position["rules"]} rules
 * @param {Player} owner
 * @returns {(moves: number[]) => number | undefined}
 */
function follower(strategy, rules, owner) {
  const entries = new Map(strategy.entries.map(entry => [keyOf(entry.own, entry.other), entry]));
  const identity = Array.from({length: rules.cells}, (_, cell) => cell);
  /** @type {(moves: number[]) => {entry: Entry, map: number[]} | undefined} */
  const lookUp = moves => {
    const [own, other] = [true, false].map(isOwn => moves.filter((_, made) => (made % 2 === owner) === isOwn));
    for (const map of [identity, ...strategy.symmetries]) {
      const entry = entries.get(keyOf(own.map(cell => map[cell]), other.map(cell => map[cell])));
      if (entry) return {entry, map};
    }
    return undefined;
  };

  return moves => {
    // Each entry met on the way turns the board to its own view, and adds its offers.
    let view = identity;
    let {finishes, pairings = []} = strategy;
    /** @type {(count: number) => number[]} */
    const seen = count => moves.slice(0, count).map(cell => view[cell]);
    for (let made = owner; made < moves.length; made += 2) {
      const found = lookUp(seen(made));
      if (!found) continue;
      /** @type {(cells: number[]) => number[]} */
      const turn = cells => cells.map(cell => found.map[cell] ?? cell);
      view = turn(view);
      finishes = [...finishes.map(turn), ...found.entry.finishes];
      pairings = [...pairings.map(pairs => pairs.map(turn)), ...(found.entry.pairings ?? [])];
    }
    const position = new Position(rules, seen(moves.length));
    const byEntry = () => {
      const found = lookUp(seen(moves.length));
      return found?.map.indexOf(found.entry.play);
    };
    const byBlocking = () => {
      if (owner === 0) return position.threats(1).at(0);
      const {total, heaviest} = position.weigh();
      return total < WHOLE ? heaviest : firstFound(pairings, pairs => guard(position, pairs));
    };
    const play = firstFound(finishes, finish => startOfWin(position, owner, finish)) ?? byEntry() ?? byBlocking();
    return play === undefined ? undefined : view.indexOf(play);
  };
}

/**
 * Gives a function from the moves so far to the owner's next.
 * @param {Playbook} playbook
 * @param {Position["rules"]} rules
 * @returns {(moves: number[]) => number | undefined}
 */
export function guide({owner: name, method}, rules) {
  const owner = name === "first" ? 0 : 1;
  const follow = method !== "heaviest" && "strategy" in method && follower(method.strategy, rules, owner);
  return moves => {
    const position = new Position(rules, moves);
    const [atOnce] = position.threats(owner);
    if (atOnce !== undefined) return atOnce;
    if (follow) return follow(moves);
    const inCover = method !== "heaviest" && "cover" in method ? answerInCover(position, method.cover) : undefined;
    return inCover ?? position.weigh().heaviest;
  };
}
