// Keeps what we send within the budget, and changes as little as it can from one request to the next.
import { offerOf, wordingOf } from "./markup.js";

/** @import { Applied, Options, State, Text } from "../types.js" */

const UNKNOWN_WINDOW = 200_000;
/** OpenCode compacts once a request comes about this close to the window. */
const RESERVE = 16_000;
/** An eviction costs a cache miss, so it makes room for more than what is new. */
const FULL_AFTER_EVICTION = 2 / 3;
const LAST_RANK = 3;

/**
 * `carried` is for the text that files brought before a compaction.
 * @type {(options: Options, window?: number) => {tokens: number, carried: number}}
 */
export function budgetOf({ maxRuleTokens }, window = UNKNOWN_WINDOW) {
  const tokens = maxRuleTokens ?? Math.max((window - RESERVE) / 2, window / 4);
  return { tokens: Math.floor(Math.min(tokens, Number.MAX_SAFE_INTEGER)), carried: window / 10 };
}

/**
 * The order of claim. Within a rank, the most recent comes first.
 * @type {(entry: Applied, state: State) => number}
 */
export function rankOf({ claim, text, latest }, { latestTouch }) {
  if (claim === "root") return 0;
  if (text.kind === "instructions" && latest === latestTouch) return 1;
  return claim === "always" ? 2 : LAST_RANK;
}

/** @type {(text: Text) => number} */
const costOf = (text) => wordingOf(text).tokens;
/** @type {(texts: Text[]) => number} */
const totalOf = (texts) => texts.reduce((sum, text) => sum + costOf(text), 0);

/**
 * @param {Applied[]} wanted in the order of claim
 * @param {object} limits
 * @param {number} limits.tokens
 * @param {number} limits.carried
 * @param {State} limits.state
 * @param {(key: string) => boolean} limits.isPlaced
 * @param {(offers: Text[]) => Text} limits.summarize
 * @returns {{texts: Text[], overBudget: Set<Applied>, forgotten: Set<Applied>, used: number}}
 */
export function fit(wanted, { tokens, carried, state, isPlaced, summarize }) {
  const onDemand = wanted.flatMap(({ text }) => (text.kind === "available-rule" ? text : []));
  const whole = wanted.filter(({ text }) => text.kind !== "available-rule");
  const forgotten = beyondCarry(whole, carried, isPlaced);
  const entries = whole.filter((entry) => !forgotten.has(entry));

  /** @type {(left: Applied[]) => Text[]} */
  const offersFor = (left) => {
    const offers = [...new Set([...onDemand, ...left.map(({ text }) => offerOf(text))])];
    if (totalOf(offers) <= tokens / 4) return offers;
    return [summarize(offers)].filter((summary) => costOf(summary) <= tokens / 4);
  };
  /** @type {(chosen: Set<Applied>) => ReturnType<typeof fit>} */
  const outcomeOf = (chosen) => {
    const left = entries.filter((entry) => !chosen.has(entry));
    const texts = [...[...chosen].map(({ text }) => text), ...offersFor(left)];
    return { texts, overBudget: new Set(left), forgotten, used: totalOf(texts) };
  };
  /**
   * Adds each candidate that fits. The offers take what they turn out to need, so it may take another round.
   * @type {(kept: Applied[], candidates: Applied[], limitOf?: (entry: Applied) => number) => Set<Applied>}
   */
  const fill = (kept, candidates, limitOf = () => tokens) => {
    for (let reserved = 0; ; ) {
      const chosen = new Set(kept);
      let used = reserved + totalOf(kept.map(({ text }) => text));
      for (const entry of candidates) {
        if (chosen.has(entry) || used + costOf(entry.text) > limitOf(entry)) continue;
        chosen.add(entry);
        used += costOf(entry.text);
      }
      const needed = totalOf(offersFor(entries.filter((entry) => !chosen.has(entry))));
      if (needed <= reserved) return chosen;
      reserved = needed;
    }
  };

  // What was evicted waits for its next touch, or it would take back the room that it made.
  const eligible = entries.filter((entry) => !entry.isOverBudget || rankOf(entry, state) < LAST_RANK);
  const everything = outcomeOf(new Set(eligible));
  if (everything.used <= tokens) return everything;

  const admitted = new Set(
    [...fill([], eligible)].filter(({ text, isOverBudget }) => !isPlaced(text.key) && !isOverBudget),
  );
  const kept = eligible.filter((entry) => isPlaced(entry.text.key) || admitted.has(entry));
  const appended = outcomeOf(fill(kept, eligible));
  if (appended.used <= tokens) return appended;

  /** @type {(entry: Applied) => number} */
  const limitOf = (entry) =>
    admitted.has(entry) || entry.latest === state.latestTouch || rankOf(entry, state) < LAST_RANK
      ? tokens
      : tokens * FULL_AFTER_EVICTION;
  return outcomeOf(fill([], eligible, limitOf));
}

/**
 * What does not come back after a compaction. Were all to return, a long session could never shrink.
 * @type {(entries: Applied[], limit: number, isPlaced: (key: string) => boolean) => Set<Applied>}
 */
function beyondCarry(entries, limit, isPlaced) {
  const beyond = new Set();
  let used = 0;
  for (const entry of entries) {
    if (!entry.isCarried || entry.claim !== "files") continue;
    if (isPlaced(entry.text.key) || used + costOf(entry.text) <= limit) used += costOf(entry.text);
    else beyond.add(entry);
  }
  return beyond;
}
