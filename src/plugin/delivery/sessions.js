// Keeps the state of recent sessions, and rebuilds that of any other.

import { ownSession } from "../support/host.js";
import { failure } from "../support/problems.js";
import { Turns } from "../support/turns.js";
import { beforeRevert, checkpointOf } from "./history.js";
import { deleteLedger, EMPTY_LEDGER, inheritLedger, loadLedger, saveLedger } from "./ledger.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";

/** @import { Host } from "../support/host.js" */
/** @import { Report } from "../support/problems.js" */
/** @import { Source } from "./source.js" */

const MAX_SESSIONS = 50;

export class Sessions {
  /** @type {Map<string, Session>} the least recently used first */
  #recent = new Map();
  #turns = new Turns();
  #host;
  #sources;
  #report;

  /**
   * @param {Host} host
   * @param {Source[]} sources
   * @param {Report} report
   */
  constructor(host, sources, report) {
    this.#host = host;
    this.#sources = sources;
    this.#report = report;
  }

  /** @returns {Session} one with no history, and the rules as they are now */
  blank() {
    return new Session(
      this.#sources.map((source) => source()),
      this.#report,
    );
  }

  /**
   * Runs `work` when no other has the session, and records what it changed.
   * @template T
   * @param {string} id
   * @param {Parameters<Session["follows"]>[0] | undefined} messages that the state must account for
   * @param {(session: Session) => Promise<T>} work
   * @returns {Promise<T>}
   */
  use(id, messages, work) {
    return this.#turns.take(id, async () => {
      const kept = this.#recent.get(id);
      const session = kept && (!messages || kept.follows(messages)) ? kept : await this.#replay(id, kept);
      this.#keep(id, session);
      const result = await work(session);
      if (session.holdings.hasChanged) {
        session.holdings.hasChanged = false;
        await saveLedger(this.#host, id, session.holdings.toLedger()).catch(this.#storageFailed);
      }
      return result;
    });
  }

  /**
   * @param {string} id
   * @returns {Promise<Session | undefined>} to look at, unless it is not a session of this directory
   */
  peek(id) {
    return this.#turns.take(id, async () => {
      const kept = this.#recent.get(id);
      if (kept && !kept.isStale) return kept;
      const found = await ownSession(this.#host, id);
      return found && this.#replay(id, kept, found.revert?.messageID);
    });
  }

  /**
   * @param {string} id
   * @returns {void}
   */
  markStale(id) {
    const kept = this.#recent.get(id);
    if (kept) kept.isStale = true;
  }

  /**
   * Gives a new fork its own ledger, before its parent's can change or go.
   * @param {string} id
   * @returns {Promise<void>}
   */
  adopt(id) {
    const copy = async () => {
      const inherited = !(await loadLedger(this.#host, id)) && (await inheritLedger(this.#host, id));
      if (inherited) await saveLedger(this.#host, id, inherited);
    };
    return this.#turns.take(id, copy).catch(this.#storageFailed);
  }

  /**
   * @param {string} id
   * @returns {Promise<void>}
   */
  forget(id) {
    return this.#turns.take(id, () => {
      this.#recent.delete(id);
      return deleteLedger(this.#host, id).catch(this.#storageFailed);
    });
  }

  /**
   * @param {string} id
   * @param {Session} [previous]
   * @param {string} [revertBoundary]
   * @returns {Promise<Session>}
   */
  async #replay(id, previous, revertBoundary) {
    const host = this.#host;
    const history = beforeRevert(await host.session.context({ sessionID: id }), revertBoundary);
    const own = await loadLedger(host, id).catch(this.#storageFailed);
    const ledger = own ?? (checkpointOf(history) && (await inheritLedger(host, id).catch(this.#storageFailed)));
    const session = previous ? new Session(previous.snapshots, this.#report) : this.blank();
    new Replay(session, {
      history,
      ledger: ledger ?? EMPTY_LEDGER,
      directory: host.location.directory,
      previous,
    }).run();
    // What a revert undid must leave the ledger, even if nothing is left.
    session.holdings.hasChanged ||= own !== undefined;
    return session;
  }

  /**
   * @param {string} id
   * @param {Session} session
   * @returns {void}
   */
  #keep(id, session) {
    this.#recent.delete(id);
    this.#recent.set(id, session);
    const [oldest] = this.#recent.keys();
    if (this.#recent.size > MAX_SESSIONS) this.#recent.delete(oldest);
  }

  /** @type {(error: unknown) => undefined} delivery goes on from the history alone */
  #storageFailed = (error) => void this.#report(failure("plugin storage", error));
}
