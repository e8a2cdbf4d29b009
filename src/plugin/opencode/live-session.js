// One session in memory: the fold of its events so far. It is only a cache, and a replay makes it again.

import { append, END, readLedger } from "../delivery/ledger.js";
import { render, START } from "../delivery/render.js";
import { settle } from "../delivery/select.js";
import { INITIAL_STATE, recollect, reduce } from "../delivery/state.js";
import { eventsOfHistory, Timeline } from "./history.js";
import { suppliedCopies } from "./host-messages.js";

/** @import { EventPayload, History, Host, Message, Project, Recorded, Request, Selection, RequestContext, State } from "../types.js" */

export class LiveSession {
  /** @type {{state: State, context: RequestContext, selection: Selection} | undefined} as of the latest request */
  latest;
  /** The ledger as it was last stored, or found. */
  stored;
  /** @type {Set<string | undefined>} the ids of the history's messages */
  #history;
  /** @type {Set<string | undefined>} those of messages that another plugin has put in requests */
  #foreign = new Set();

  /**
   * Replays the history.
   * @param {History} history
   * @param {unknown} record the stored ledger
   * @param {Project} project
   * @param {Host["location"]} location
   */
  constructor(history, record, project, location) {
    this.project = project;
    this.timeline = new Timeline(history);
    // A compaction that is still running keeps its id when it ends, and is news then.
    this.#history = new Set(history.flatMap(({ id, type }) => (type === "compaction" ? [] : id)));
    const { epoch, positions } = this.timeline;
    const standing = new Set([START, ...[...positions.values()].map(({ at }) => at)]);
    // An undo needs no bookkeeping: what has lost its message, or its epoch, is dropped here.
    this.ledger = readLedger(record, { idOf: project.idOf, positionOf: (id) => positions.get(id)?.at }).filter(
      (event) => event.epoch < epoch || (event.epoch === epoch && standing.has(event.at)),
    );
    this.stored = this.ledger;
    this.state = reduce(
      INITIAL_STATE,
      eventsOfHistory(history, this.timeline, this.ledger, project, location),
      project,
    );
  }

  /**
   * Whether all that happened up to these messages is in the state. Only tool calls get there by live hooks.
   * @type {(messages: Message[]) => boolean}
   */
  accountsFor(messages) {
    const { positions } = this.timeline;
    return messages.every(({ id }) => !id || positions.has(id) || this.#history.has(id) || this.#foreign.has(id));
  }

  /** @type {(at: string, events: EventPayload[]) => void} */
  dispatch(at, events) {
    if (events.length === 0) return;
    this.state = reduce(
      this.state,
      events.map((event) => ({ ...event, at })),
      this.project,
    );
  }

  /**
   * For events that the history will not show.
   * @type {(at: string, events: Recorded[]) => void}
   */
  record(at, events) {
    this.dispatch(at, events);
    this.#keep(at, events);
  }

  /**
   * Notes what applies, for when a compaction has taken the history.
   * @type {() => void}
   */
  endEpoch() {
    this.ledger = this.ledger.filter(({ epoch, at }) => epoch !== this.timeline.epoch || at !== END);
    this.#keep(END, [{ type: "recall", ...recollect(this.state, this.project) }]);
  }

  /**
   * Gives the request's messages with our text in them. Only a request of the conversation itself leaves a trace.
   * @type {(request: Request, asked: Omit<RequestContext, "supplied" | "shows">, isPrimary: boolean) => Message[]}
   */
  answer(request, asked, isPrimary) {
    const { positions } = this.timeline;
    const shown = new Set([START]);
    let at = START;
    for (const { id } of request.messages) {
      const position = id && positions.get(id);
      if (position) at = position.at;
      if (position) shown.add(at);
      else if (!this.#history.has(id)) this.#foreign.add(id);
    }
    const supplied = suppliedCopies(request, (id) => !this.#foreign.has(id));
    const context = { ...asked, supplied, shows: (/** @type {string} */ position) => shown.has(position) };
    const { state, selection, events } = settle(this.state, this.project, context, at);
    if (isPrimary) {
      this.state = state;
      this.latest = { state, context, selection };
      this.#keep(at, events);
    }
    return render(request.messages, state, selection, positions);
  }

  /** @type {(at: string, events: Recorded[]) => void} */
  #keep(at, events) {
    if (events.length === 0) return;
    const { epoch } = this.timeline;
    this.ledger = append(
      this.ledger,
      events.map((event) => ({ ...event, at, epoch })),
    );
  }
}
