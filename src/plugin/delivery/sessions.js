// Keeps the state of recent sessions, and rebuilds that of any other.
import { failure } from "../support/problems.js";
import { Turns } from "../support/turns.js";
import { deleteLedger, EMPTY_LEDGER, inheritLedger, loadLedger, saveLedger } from "./ledger.js";
import { checkpointOf, Replay } from "./replay.js";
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
   * @param {(session: Session) => boolean} needsReplay
   * @param {(session: Session) => Promise<T>} work
   * @returns {Promise<T>}
   */
  use(id, needsReplay, work) {
    return this.#turns.take(id, async () => {
      const kept = this.#recent.get(id);
      const session = kept && !needsReplay(kept) ? kept : await this.#replay(id, kept);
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
   * @returns {Promise<Session>} to look at
   */
  peek(id) {
    return this.#turns.take(id, async () => {
      const session = this.#recent.get(id) ?? (await this.#replay(id));
      // Until it has begun, a session should still see edits to the rules.
      if (session.known.size > 0) this.#keep(id, session);
      return session;
    });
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
   * @returns {Promise<Session>}
   */
  async #replay(id, previous) {
    const host = this.#host;
    const history = await host.session.context({ sessionID: id });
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
