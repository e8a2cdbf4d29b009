// What delivery does at each of OpenCode's hooks.
//
// A stored message waits in the session's inbox, and one that no request follows makes OpenCode
// start a turn for it. So text is stored only ahead of a prompt that starts a turn, or during a tool
// call. At any other time it is pinned into the request, and stored at the next chance.
import { existsSync } from "node:fs";
import { failure } from "../support/problems.js";
import { arrange, noteSupplied, releaseLostPlaces, START } from "./arrange.js";
import { asMessages, isMidTurn } from "./history.js";
import { toSynthetic, withPromptToken } from "./marks.js";
import { textOf, touchesOfAttachment, touchesOfCall, touchesOfPastedFiles } from "./touches.js";

/** @import { SessionContext, SessionPrompt } from "@opencode/plugin/promise/session" */
/** @import { Host } from "../support/host.js" */
/** @import { Report } from "../support/problems.js" */
/** @import { Copy } from "./holdings.js" */
/** @import { Session } from "./session.js" */
/** @import { Sessions } from "./sessions.js" */
/** @import { Firing, Touch } from "./source.js" */

/** @typedef {{sessionID: string, messageID: string, tool: string, input: unknown}} ToolEvent */

const BLOCKED = "A rule blocked this call.";
const HELD_BACK =
  "Nothing was changed yet: these files have rules or instructions that you had not seen. They follow this result. " +
  "Read them, then repeat the call, adjusted if they call for it. The repeat will go through.";

export class Courier {
  #host;
  #sessions;
  #rulesBeforeWrite;
  #report;

  /**
   * @param {Host} host
   * @param {Sessions} sessions
   * @param {boolean} rulesBeforeWrite
   * @param {Report} report
   */
  constructor(host, sessions, rulesBeforeWrite, report) {
    this.#host = host;
    this.#sessions = sessions;
    this.#rulesBeforeWrite = rulesBeforeWrite;
    this.#report = report;
  }

  /**
   * @param {SessionPrompt} event
   * @returns {Promise<void>}
   */
  async prompt(event) {
    const { sessionID, messageID, prompt } = event;
    const attachments = prompt.files?.flatMap(({ uri }) => touchesOfAttachment(uri)) ?? [];
    const [{ revert }, history] = await Promise.all([
      this.#host.session.get({ sessionID }),
      this.#host.session.context({ sessionID }),
    ]);
    // Such a prompt may be delayed, withdrawn or refused, and a staged revert is about to empty the
    // inbox. If it does arrive, its request finds it.
    const isUncertain =
      event.delivery === "queue" || isMidTurn(history) || attachments.some(({ path }) => !existsSync(path));
    if (isUncertain || revert) return;
    await this.#sessions.use(sessionID, asMessages(history), async (session) => {
      session.prompt(
        prompt.text,
        [...attachments, ...touchesOfPastedFiles(prompt.text, this.#host.location.directory)],
        messageID,
      );
      session.known.set(messageID, "prompt");
      session.expected.push(messageID);
      if (await this.#store(sessionID, session, messageID)) event.metadata = withPromptToken(event.metadata, messageID);
    });
  }

  /**
   * @param {SessionContext} event
   * @param {{isCompaction: boolean}} purpose a compaction may be shown only a part of the history
   * @returns {Promise<void>}
   */
  request(event, { isCompaction }) {
    const { sessionID, agent, model, messages } = event;
    return this.#sessions.use(sessionID, messages, async (session) => {
      const last = messages.findLast(({ id }) => id)?.id ?? START;
      await session.request({ agent, model, tools: Object.keys(event.tools) }, last);
      noteSupplied(session, event);
      if (!isCompaction) releaseLostPlaces(session, messages);
      event.messages = arrange(session, messages, last);
      session.expected = last === START ? [] : [last];
      session.isStale = isCompaction;
    });
  }

  /**
   * @param {ToolEvent} event
   * @returns {Promise<string | undefined>} why the call must not go ahead
   */
  async beforeCall({ sessionID, messageID, tool, input }) {
    const touches = touchesOfCall(tool, input, this.#host.location.directory);
    const { firings, refusal } = await this.#sessions.use(sessionID, undefined, async (session) => {
      const firings = session.firings({ phase: "before", tool, input, touches });
      const blocking = firings.filter(({ blocks }) => blocks);
      if (blocking.length === 0 && this.#holdsBack(session, touches, messageID)) {
        await this.#store(sessionID, session);
        return { firings: [], refusal: HELD_BACK };
      }
      give(session, firings, messageID);
      return { firings, refusal: blocking.length > 0 ? block(session, give(session, blocking, messageID)) : undefined };
    });
    for (const { run } of firings) await run();
    return refusal;
  }

  /**
   * @param {ToolEvent & {result?: {content?: Parameters<typeof textOf>[0]}}} event with no result if the call failed
   * @returns {Promise<void>}
   */
  async afterCall({ sessionID, messageID, tool, input, result }) {
    const firings = await this.#sessions.use(sessionID, undefined, async (session) => {
      const touches = result ? touchesOfCall(tool, input, this.#host.location.directory, textOf(result.content)) : [];
      session.touch(touches, messageID);
      const firings = result ? session.firings({ phase: "after", tool, input, touches }) : [];
      give(session, firings, messageID);
      session.expected.push(messageID);
      await this.#store(sessionID, session);
      return firings;
    });
    for (const { run } of firings) await run();
  }

  /**
   * Text is unseen only during the step in which it came to apply, so a repeat is never held.
   * @param {Session} session
   * @param {Touch[]} touches
   * @param {string} step
   * @returns {boolean}
   */
  #holdsBack(session, touches, step) {
    if (!this.#rulesBeforeWrite || !touches.some(({ action }) => action === "write")) return false;
    return session
      .touch(touches, step)
      .some(
        ({ at, block, fromHost }) =>
          at === step &&
          block.kind !== "available-rule" &&
          (fromHost === undefined || fromHost === "read") &&
          !session.isSupplied(block) &&
          !session.holdings.quoted.has(block.digest),
      );
  }

  /**
   * @param {string} sessionID
   * @param {Session} session
   * @param {string} [prompt] the token of the prompt that is about to follow
   * @returns {Promise<boolean>} whether a message was stored
   */
  async #store(sessionID, session, prompt) {
    const { holdings, known } = session;
    const copies = holdings.select(
      ({ needsStoring, fromHost, block }) => needsStoring && !fromHost && !session.isSupplied(block),
    );
    if (copies.length === 0) return false;
    const blocks = copies.map(({ block }) => block);
    try {
      const message = toSynthetic(
        blocks,
        copies.map(({ reason }) => reason),
        prompt,
      );
      const { id } = await this.#host.session.synthetic({ sessionID, ...message, resume: false });
      holdings.addCarrier(id, { author: "toolkit", blocks });
      known.set(id, "history");
      return true;
    } catch (error) {
      this.#report(failure("storing a message", error));
      return false;
    }
  }
}

/**
 * @param {Session} session
 * @param {Firing[]} firings
 * @param {string} at
 * @returns {Copy[]}
 */
function give(session, firings, at) {
  return firings.flatMap(({ item }) => (item ? session.holdings.give(item, session.origin(at)) : []));
}

/**
 * @param {Session} session
 * @param {Copy[]} copies
 * @returns {string} the reason, which delivers them
 */
function block(session, copies) {
  for (const copy of copies) session.holdings.addReason(copy);
  // Code Mode can swallow the reason. A replay shows whether the model got it.
  session.isStale = true;
  return [BLOCKED, ...new Set(copies.map(({ block }) => block.text))].join("\n\n");
}
