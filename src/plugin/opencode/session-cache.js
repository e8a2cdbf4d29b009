// Keeps recent sessions in memory, replays any other, and stores their ledgers.
import { setTimeout as sleep } from "node:timers/promises";
import { LEDGERS, toRecord } from "../delivery/ledger.js";
import { beforeRevert } from "./history.js";
import { scan } from "./host.js";
import { KeyedMutex } from "./keyed-mutex.js";
import { LiveSession } from "./live-session.js";

/** @import { Failures } from "../project/problems.js" */
/** @import { Host, Message, Project } from "../types.js" */

const MAX_SESSIONS = 50;
const MAX_FORK_DEPTH = 10;
const SWEEP_PAUSE = 20;

export class SessionCache {
  /** @type {Map<string, LiveSession>} the least recently used first */
  #recent = new Map();
  #locks = new KeyedMutex();
  #host;
  #failures;
  #loadProject;

  /**
   * @param {Host} host
   * @param {Failures} failures
   * @param {() => Project} loadProject reads the files as they are now
   */
  constructor(host, failures, loadProject) {
    this.#host = host;
    this.#failures = failures;
    this.#loadProject = loadProject;
  }

  /**
   * Runs `work` when no other has the session. A message that the state does not account for, as every prompt is,
   * causes a replay with a fresh look at the files. So undo, forks, compactions and edits need no code of their own.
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
      if (session.ledger !== session.stored) {
        await this.#withStorage(async (storage) => {
          await storage.set(LEDGERS + id, toRecord(session.ledger));
          session.stored = session.ledger;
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
    const unsaved = kept && kept.ledger !== kept.stored && toRecord(kept.ledger);
    const record = unsaved || (await this.#withStorage(() => this.#ledgerOf(id)));
    const session = new LiveSession(history, record, this.#loadProject(), this.#host.location);
    if (unsaved) session.stored = [];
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
    const copy = async (/** @type {Host["storage"]} */ storage) => {
      const inherited = !(await storage.get(LEDGERS + id)) && (await this.#ledgerOf(id));
      if (inherited) await storage.set(LEDGERS + id, inherited);
    };
    return this.#locks.run(id, () => this.#withStorage(copy));
  }

  /** @type {(id: string) => Promise<unknown>} */
  async forget(id) {
    await this.evict(id);
    return this.#withStorage((storage) => storage.remove(LEDGERS + id));
  }

  /**
   * Deletes the ledgers of sessions that were deleted while the plugin did not run. It is in no hurry.
   * @type {(signal: AbortSignal) => Promise<unknown>}
   */
  sweep(signal) {
    return this.#withStorage(async (storage) => {
      for await (const { key } of scan(storage, LEDGERS)) {
        await sleep(SWEEP_PAUSE, undefined, { ref: false });
        if (signal.aborted) return;
        const sessionID = key.slice(LEDGERS.length);
        const isGone = await this.#host.session.get({ sessionID }).then(
          () => false,
          (error) => /NotFound/.test(error?._tag),
        );
        if (isGone) await storage.remove(key);
      }
    });
  }

  /**
   * Its own, or else that of the session which it was forked from.
   * @type {(id: string, depth?: number) => ReturnType<Host["storage"]["get"]>}
   */
  async #ledgerOf(id, depth = 0) {
    const record = await this.#host.storage.get(LEDGERS + id);
    if (record || depth === MAX_FORK_DEPTH) return record;
    const session = await this.#host.session.get({ sessionID: id }).catch(() => undefined);
    return session?.fork && this.#ledgerOf(session.fork.sessionID, depth + 1);
  }

  /**
   * Without storage, delivery goes on from the history alone.
   * @type {<T>(work: (storage: Host["storage"]) => Promise<T>) => Promise<T | undefined>}
   */
  #withStorage(work) {
    return this.#failures.attempt("plugin storage", () => work(this.#host.storage));
  }
}
