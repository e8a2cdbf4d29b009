// Tests regular expressions in linear time. The built-in engine can backtrack for minutes, and on
// Bun nothing interrupts it, `vm` timeouts included. Here it only ever tests single characters.
import { parseRegex } from "./regex-syntax.js";

/** @import { Node } from "./regex-syntax.js" */

/**
 * A state reads a character, checks its position, or only branches. With no `next` it accepts.
 * @typedef {{next: State[], reads?: RegExp, checks?: (run: Run, position: number) => boolean, visit: number}} State
 */

/** @typedef {{steps: number}} Spent the work so far of tests that share one limit */
/** @typedef {(text: string, spent?: Spent) => boolean} Matcher throws when that limit is passed */
/** @typedef {{text: string, spent: Spent, looks: Map<Node, Uint8Array>}} Run */

const MAX_LENGTH = 2000;
const MAX_STATES = 2500;
const MAX_STEPS = 10_000_000;

let visits = 0;

/**
 * @param {string} source
 * @returns {Matcher}
 * @throws if it is malformed, too large or unsupported
 */
export function compileRegex(source) {
  if (source.length > MAX_LENGTH) throw new Error(`it has more than ${MAX_LENGTH} characters`);
  const wellFormed = new RegExp(source).source;
  const start = new Compiler().automaton(parseRegex(wellFormed), false);
  return (text, spent = { steps: 0 }) => scan(start, { text, spent, looks: new Map() }, false, true).includes(1);
}

class Compiler {
  #size = 0;

  /**
   * @param {Node} node
   * @param {boolean} backward
   * @returns {State}
   */
  automaton(node, backward) {
    return this.#link(node, { next: [], visit: 0 }, backward);
  }

  /**
   * @param {Node} node
   * @param {State} then
   * @param {boolean} backward
   * @returns {State} matches `node`, and goes on to `then`
   */
  #link(node, then, backward) {
    if (++this.#size > MAX_STATES) throw new Error("its repeats are too large");
    switch (node.type) {
      case "character":
        return { next: [then], reads: node.pattern, visit: 0 };
      case "boundary":
        return { next: [then], checks: (run, position) => testAt(node.pattern, run.text, position), visit: 0 };
      case "look":
        return { next: [then], checks: this.#look(node), visit: 0 };
      case "choice": {
        const next = node.options.map((sequence) =>
          (backward ? sequence : sequence.toReversed()).reduce((rest, part) => this.#link(part, rest, backward), then),
        );
        return next.length === 1 ? next[0] : { next, visit: 0 };
      }
      case "repeat": {
        let state = then;
        if (node.max === Infinity) {
          state = { next: [then], visit: 0 };
          state.next.push(this.#link(node.node, state, backward));
        } else {
          for (let n = node.min; n < node.max; n++)
            state = { next: [then, this.#link(node.node, state, backward)], visit: 0 };
        }
        for (let n = 0; n < node.min; n++) state = this.#link(node.node, state, backward);
        return state;
      }
    }
  }

  /**
   * One pass answers a lookaround for every position; for a lookahead it runs from the end.
   * @param {Extract<Node, {type: "look"}>} look
   * @returns {State["checks"]}
   */
  #look(look) {
    const start = this.automaton(look.node, look.isAhead);
    return (run, position) => {
      const found = run.looks.get(look) ?? scan(start, run, look.isAhead, false);
      run.looks.set(look, found);
      return (found[position] === 1) !== look.isNegated;
    };
  }
}

/**
 * Follows all paths through the automaton at once, starting one at each position.
 * @param {State} start
 * @param {Run} run
 * @param {boolean} backward
 * @param {boolean} stopsAtFirst
 * @returns {Uint8Array} 1 at each position where a match finishes
 */
function scan(start, run, backward, stopsAtFirst) {
  const { text, spent } = run;
  const found = new Uint8Array(text.length + 1);
  /** @type {State[][]} */
  let [current, following] = [[], []];
  for (let step = 0; step <= text.length; step++) {
    const position = backward ? text.length - step : step;
    const visit = ++visits;
    for (let /** @type {State | undefined} */ state = start; state; state = current.pop()) {
      if (state.visit === visit) continue;
      state.visit = visit;
      if (++spent.steps > MAX_STEPS) throw new Error(`it takes too long on ${text.length} characters of arguments`);
      if (state.reads) {
        if (step < text.length && testAt(state.reads, text, backward ? position - 1 : position))
          following.push(state.next[0]);
      } else if (state.next.length === 0) found[position] = 1;
      else if (state.checks?.(run, position) ?? true) current.push(...state.next);
    }
    if (stopsAtFirst && found[position]) break;
    [current, following] = [following, current];
  }
  return found;
}

/**
 * @param {RegExp} sticky
 * @param {string} text
 * @param {number} position
 * @returns {boolean}
 */
function testAt(sticky, text, position) {
  sticky.lastIndex = position;
  return sticky.test(text);
}
