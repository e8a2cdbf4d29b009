// Keeps recent sessions in memory, and replays any other.
import { FORMAT } from "../delivery/ledger.js";
import { beforeRevert } from "./history.js";
import { KeyedMutex } from "./keyed-mutex.js";
import { LedgerStorage } from "./ledger-storage.js";
import { LiveSession } from "./live-session.js";

/** @import { Failures } from "../project/problems.js" */
/** @import { Host, Message, Project } from "../types.js" */

const MAX_SESSIONS = 50;

export class SessionCache {
  /** @type {Map<string, LiveSession>} the least recently used first */
  #recent = new Map();
  #locks = new KeyedMutex();
  #host;
  #failures;
  #ledgers;
  #loadProject;

  /**
   * @param {Host} host
   * @param {Failures} failures
   * @param {() => Project} loadProject reads the files as they are now
   */
  constructor(host, failures, loadProject) {
    this.#host = host;
    this.#failures = failures;
    this.#ledgers = new LedgerStorage(host);
    this.#loadProject = loadProject;
  }

  /**
   * Runs `work` when no other has the session. A message that the state does not account for, as every prompt is,
   * causes a replay that reads the files again. So undo, forks, compactions and edits need no code of their own.
   * With no `messages` it always replays.
   * @type {<T>(id: string, messages: Message[] | undefined, work: (session: LiveSession) => T | Promise<T>) => Promise<T>}
   */
  use(id, messages, work) {
    return this.#locks.run(id, async () => {
      const kept = this.#recent.get(id);
      const session = messages && kept?.accountsFor(messages) ? kept : await this.replay(id);
      this.#recent.delete(id);
      this.#recent.set(id, session);
      const [oldest] = this.#recent.keys();
      if (this.#recent.size > MAX_SESSIONS) this.#recent.delete(oldest);

      const result = await work(session);
      if (session.isUnsaved) {
        await this.#withStorage(async () => {
          await this.#ledgers.save(id, session.ledger, session.savedCount);
          session.markSaved();
        });
      }
      return result;
    });
  }

  /** @type {(id: string) => Promise<LiveSession | undefined>} */
  peek(id) {
    return this.#locks.run(id, async () => this.#recent.get(id));
  }

  /** @type {(id: string, revertBoundary?: string) => Promise<LiveSession>} */
  async replay(id, revertBoundary) {
    const history = beforeRevert(await this.#host.session.context({ sessionID: id }), revertBoundary);
    const kept = this.#recent.get(id);
    // While storage fails, the ledger in memory serves.
    const unsaved = kept?.isUnsaved ? { format: FORMAT, events: kept.ledger } : undefined;
    const record = unsaved ?? (await this.#withStorage(() => this.#ledgers.load(id)));
    const session = new LiveSession(history, record, this.#loadProject(), this.#host.location);
    if (unsaved) session.markUnsaved();
    return session;
  }

  /**
   * For when its history has changed with no request to show it.
   * @type {(id: string) => Promise<unknown>}
   */
  evict(id) {
    return this.#locks.run(id, async () => this.#recent.delete(id));
  }

  /**
   * Gives a new fork its own ledger, before its parent's can change or go.
   * @type {(id: string) => Promise<unknown>}
   */
  adopt(id) {
    return this.#locks.run(id, () => this.#withStorage(() => this.#ledgers.copyFromParent(id)));
  }

  /** @type {(id: string) => Promise<unknown>} */
  async forget(id) {
    await this.evict(id);
    return this.#withStorage(() => this.#ledgers.remove(id));
  }

  /** @type {(signal: AbortSignal) => Promise<unknown>} */
  sweep(signal) {
    return this.#withStorage(() => this.#ledgers.sweep(signal));
  }

  /**
   * Without storage, delivery goes on from the history alone.
   * @type {<T>(work: () => Promise<T>) => Promise<T | undefined>}
   */
  #withStorage(work) {
    return this.#failures.attempt("plugin storage", work);
  }
}
