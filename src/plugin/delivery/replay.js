// Works out a session's state from its history. This is the one answer to a restart, a compaction,
// a revert and a fork: whatever the history now shows is what happened.
import { checkpointOf } from "./history.js";
import { keyOf } from "./holdings.js";
import { NO_MESSAGE } from "./ledger.js";
import { promptToken, readCarrier } from "./marks.js";
import { findBlocks, findQuotedHostPaths, fingerprint } from "./markup.js";
import { textOf, touchesOfAttachment, touchesOfCall, touchesOfPastedFiles } from "./touches.js";

/** @import { History } from "./history.js" */
/** @import { Ledger, Origin } from "./ledger.js" */
/** @import { Carrier } from "./marks.js" */
/** @import { Block } from "./markup.js" */
/** @import { Session } from "./session.js" */
/** @import { Reference } from "./source.js" */

/** @typedef {History[number]} Message */

export class Replay {
  #session;
  #holdings;
  #history;
  #ledger;
  #directory;
  #previous;
  /** @type {Map<string, Carrier>} */
  #carriers = new Map();

  /**
   * @param {Session} session a new one, to fill
   * @param {{history: History, ledger: Ledger, directory: string, previous?: Session}} inputs
   */
  constructor(session, { history, ledger, directory, previous }) {
    this.#session = session;
    this.#holdings = session.holdings;
    this.#history = history;
    this.#ledger = ledger;
    this.#directory = directory;
    this.#previous = previous;
  }

  /** @returns {void} */
  run() {
    const session = this.#session;
    const prompts = this.#history.filter((message) => message.type === "user");
    const tokens = new Set(prompts.map(({ metadata }) => promptToken(metadata)));
    const checkpoint = checkpointOf(this.#history);
    session.epoch = checkpoint?.time ?? 0;
    this.#gatherTexts(checkpoint?.text ?? "");

    this.#recall(({ epoch }) => epoch < session.epoch);
    // A compaction in the middle of a turn takes the prompt that is still being answered.
    const earlier = this.#previous?.latestPrompt;
    const taken = earlier && prompts.length === 0 && earlier.epoch < session.epoch ? earlier : undefined;
    session.prompt(taken?.text ?? "", [], NO_MESSAGE);
    if (taken) session.latestPrompt = taken;

    const { items, notes, pins } = this.#ledger;
    const anchors = new Set([...items, ...notes, ...pins].map(({ at }) => at));
    for (const message of this.#history) {
      const { id } = message;
      const carrier = this.#carriers.get(id);
      session.known.set(id, message.type === "user" ? "prompt" : "history");
      if (message.type === "user") this.#prompt(message);
      if (anchors.has(id)) this.#recall(({ at }) => at === id);
      if (message.type === "assistant") this.#step(message);
      if (carrier) this.#carrier(id, carrier, !carrier.prompt || tokens.has(carrier.prompt));
      if (anchors.has(id)) this.#pins(id);
    }
    session.expected = prompts.slice(-1).map(({ id }) => id);
  }

  /**
   * Finds the text that the session was given, so that an edit on disk does not replace it.
   * @param {string} checkpoint
   * @returns {void}
   */
  #gatherTexts(checkpoint) {
    const { earlierText, quoted } = this.#holdings;
    /** @type {(reference: Reference, block: Block | undefined) => void} */
    const keep = (reference, block) => {
      if (block && !earlierText.has(keyOf(reference))) earlierText.set(keyOf(reference), block);
    };

    const previous = this.#previous?.holdings;
    for (const given of previous?.given.values() ?? []) keep(given, previous?.copies.get(given.digest)?.block);
    for (const message of this.#history) {
      const carrier = message.type === "synthetic" && readCarrier(message);
      if (carrier) this.#carriers.set(message.id, carrier);
      if (carrier && carrier.author === "toolkit") for (const block of carrier.blocks) keep(block, block);
    }

    const quotes = new Map(findBlocks(checkpoint).map((block) => [block.digest, block]));
    for (const digest of quotes.keys()) quoted.add(digest);
    for (const path of findQuotedHostPaths(checkpoint))
      quoted.add(fingerprint({ kind: "instructions", path, text: "" }));
    // Anything may be quoted, a web page included. Only a digest in the ledger vouches for a text.
    for (const entry of this.#ledger.items) if (entry.kind === "rule") keep(entry, quotes.get(entry.digest));
  }

  /**
   * @param {(origin: Origin) => boolean} isDue
   * @returns {void}
   */
  #recall(isDue) {
    for (const { note, ...origin } of this.#ledger.notes.filter(isDue)) {
      this.#session.ask((tracker) => tracker.recall?.(note));
      this.#holdings.note(note, origin);
    }
    for (const entry of this.#ledger.items.filter(isDue)) this.#restore(entry, entry, entry.lasting);
  }

  /**
   * @param {Reference & {digest: string}} reference
   * @param {Origin} origin
   * @param {boolean} lasting
   * @param {string} [knownReason]
   * @returns {void}
   */
  #restore(reference, origin, lasting, knownReason) {
    const key = keyOf(reference);
    const { kind, path } = reference;
    const reason =
      knownReason ?? this.#previous?.holdings.given.get(key)?.reason ?? "it applied earlier in this session";
    const [item] = this.#session.ask((tracker) => tracker.restore(reference, reason));
    const text = this.#holdings.earlierText.get(key);
    if (item) this.#holdings.give({ ...item, passes: !lasting }, origin);
    else if (text) this.#holdings.admit({ kind, path, reason, passes: !lasting }, text, origin);
  }

  /**
   * @param {Extract<Message, {type: "user"}>} message
   * @returns {void}
   */
  #prompt({ id, text, files = [] }) {
    const attachments = files.flatMap(({ source, data }) =>
      source.type === "uri" ? touchesOfAttachment(source.uri, data) : [],
    );
    this.#session.prompt(text, [...attachments, ...touchesOfPastedFiles(text, this.#directory)], id);
  }

  /**
   * @param {Extract<Message, {type: "assistant"}>} message
   * @returns {void}
   */
  #step({ id, content }) {
    for (const part of content) {
      if (part.type !== "tool") continue;
      const { name, state } = part;
      if (state.status === "error") this.#blockedReason(state.error.message, id);
      if (state.status !== "completed") continue;
      const result = textOf(state.content);
      this.#session.touch(touchesOfCall(name, state.input, this.#directory, result), id);
      if (name === "execute") this.#blockedReason(result, id);
    }
  }

  /**
   * @param {string} text
   * @param {string} at
   * @returns {void}
   */
  #blockedReason(text, at) {
    for (const block of findBlocks(text).filter(({ kind }) => kind === "rule")) {
      this.#restore(block, this.#session.origin(at), true, "it blocked a call");
      const copy = this.#holdings.copies.get(block.digest);
      if (copy) this.#holdings.addReason(copy);
    }
  }

  /**
   * @param {string} id
   * @param {Carrier} carrier
   * @param {boolean} hasItsCause false if the prompt that it was stored for is gone
   * @returns {void}
   */
  #carrier(id, carrier, hasItsCause) {
    if (carrier.author === "toolkit" && hasItsCause) {
      // The message is its own evidence, and must not outlive its cause through the ledger.
      const origin = this.#session.origin(NO_MESSAGE);
      for (const [index, block] of carrier.blocks.entries())
        this.#restore(block, origin, true, carrier.reasons?.[index]);
    }
    this.#holdings.addCarrier(id, carrier);
  }

  /**
   * @param {string} id
   * @returns {void}
   */
  #pins(id) {
    const digests = this.#ledger.pins.find(({ at }) => at === id)?.digests ?? [];
    const copies = digests.flatMap((digest) => this.#holdings.copies.get(digest) ?? []);
    this.#holdings.pin(
      id,
      copies.filter(({ place }) => !place),
    );
  }
}
