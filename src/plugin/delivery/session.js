// Passes one session's events to the trackers, and keeps what they say applies.
import { failure } from "../support/problems.js";
import { Holdings, keyOf } from "./holdings.js";
import { NO_MESSAGE } from "./ledger.js";
import { innerText } from "./markup.js";

/** @import { Findings } from "../inspect/definition.js" */
/** @import { Report } from "../support/problems.js" */
/** @import { Copy } from "./holdings.js" */
/** @import { Origin } from "./ledger.js" */
/** @import { Block } from "./markup.js" */
/** @import { Call, Firing, Item, Request, Snapshot, Touch, Tracker } from "./source.js" */

export class Session {
  holdings = new Holdings();
  epoch = 0;
  latestPrompt = { text: "", epoch: 0 };
  /** @type {Set<string>} the paths and digests that the latest request had from elsewhere */
  supplied = new Set();
  /** @type {Map<string, "prompt" | "history" | "foreign">} the messages that are accounted for */
  known = new Map();
  /** @type {string[]} messages that the next request will have unless the history was rewritten */
  expected = [];
  /** Set when something has happened that only a replay can account for. */
  isStale = false;

  #at = NO_MESSAGE;
  #trackers;
  #report;

  /**
   * @param {Snapshot[]} snapshots
   * @param {Report} report
   */
  constructor(snapshots, report) {
    this.snapshots = snapshots;
    this.#report = report;
    this.#trackers = snapshots.map((start) => start((note) => this.holdings.note(note, this.origin(this.#at))));
  }

  /**
   * @param {{id?: string, role: string}[]} messages of a request, or of the history
   * @returns {boolean} whether this state accounts for them, so that no replay is needed
   */
  follows(messages) {
    return (
      !this.isStale &&
      messages.every(({ id, role }) => role !== "user" || !id || this.known.has(id)) &&
      this.expected.every((id) => messages.findLast((message) => message.id === id))
    );
  }

  /**
   * @param {string} at
   * @returns {Origin}
   */
  origin(at) {
    return { epoch: this.epoch, at };
  }

  /**
   * @param {Block} block
   * @returns {boolean}
   */
  isSupplied({ path, digest }) {
    return this.supplied.has(path) || this.supplied.has(digest);
  }

  /**
   * @param {string} text
   * @param {Touch[]} attachments
   * @param {string} at
   * @returns {void}
   */
  prompt(text, attachments, at) {
    this.latestPrompt = { text, epoch: this.epoch };
    this.#give(at, (tracker) => tracker.prompt?.(text));
    this.touch(attachments, at);
  }

  /**
   * @param {Touch[]} touches
   * @param {string} at
   * @returns {Copy[]} all that applies to these files, new or not
   */
  touch(touches, at) {
    return touches.flatMap((touch) => this.#give(at, (tracker) => tracker.touch(touch)));
  }

  /**
   * @param {Request} request
   * @param {string} at
   * @returns {Promise<void>}
   */
  async request(request, at) {
    const { holdings } = this;
    const answers = this.#trackers.map((tracker) =>
      tracker
        .request?.(request, (reference) => holdings.given.has(keyOf(reference)))
        .catch((error) => this.#fail(error)),
    );
    const items = (await Promise.all(answers)).flatMap((answer) => answer ?? []);
    holdings.keepPassing(items);
    for (const item of items) holdings.give(item, this.origin(at));
  }

  /**
   * @param {Call} call
   * @returns {Firing[]}
   */
  firings(call) {
    return this.ask((tracker) => tracker.call?.(call));
  }

  /** @returns {Findings[]} */
  inspect() {
    const { given, copies } = this.holdings;
    const received = [...given.values()].flatMap(({ kind, path, digest, reason }) => {
      const copy = copies.get(digest);
      // What only OpenCode may send has not reached the model until it does.
      return copy && (copy.place || copy.fromHost !== "never-ours")
        ? { kind, path, reason, text: innerText(copy.block) }
        : [];
    });
    return this.ask((tracker) => tracker.inspect(received));
  }

  /**
   * One tracker's failure does not silence another.
   * @template T
   * @param {(tracker: Tracker) => T | T[] | undefined} question
   * @returns {T[]}
   */
  ask(question) {
    return this.#trackers.flatMap((tracker) => {
      try {
        return question(tracker) ?? [];
      } catch (error) {
        return this.#fail(error);
      }
    });
  }

  /**
   * @param {string} at
   * @param {(tracker: Tracker) => Item[] | undefined} question
   * @returns {Copy[]}
   */
  #give(at, question) {
    this.#at = at;
    return this.ask(question).map((item) => this.holdings.give(item, this.origin(at)));
  }

  /**
   * @param {unknown} error
   * @returns {[]}
   */
  #fail(error) {
    this.#report(failure("matching", error));
    return [];
  }
}
