// Shapes one request so that it holds each text that applies once, and no other.
import { findBlocks, findHostPaths, toHostMessage, toMessage } from "./markup.js";
import { textOf } from "./touches.js";

/** @import { SessionContext } from "@opencode/plugin/promise/session" */
/** @import { Copy } from "./holdings.js" */
/** @import { Carrier } from "./marks.js" */
/** @import { Session } from "./session.js" */

/** @typedef {SessionContext["messages"][number]} Message */

/** Stands for the start of a request in which no message has an id. */
export const START = "start";

/**
 * Finds what the request has from elsewhere: files in OpenCode's system text, and blocks in messages
 * that are not in the history, such as those that a provider's own compaction keeps.
 * @param {Session} session
 * @param {SessionContext} request
 * @returns {void}
 */
export function noteSupplied({ known, supplied }, { system, messages }) {
  supplied.clear();
  for (const { text } of system) for (const path of findHostPaths(text)) supplied.add(path);
  for (const { id, role, content } of messages) {
    if (role !== "user" && role !== "system") continue;
    if (id && !known.has(id)) known.set(id, "foreign");
    if (role === "system") for (const path of findHostPaths(textOf(content))) supplied.add(path);
    else if (!id || known.get(id) === "foreign")
      for (const { digest } of findBlocks(textOf(content))) supplied.add(digest);
  }
}

/**
 * Finds a place for text whose message has gone, as when another plugin prunes the history.
 * @param {Session} session
 * @param {Message[]} messages
 * @returns {void}
 */
export function releaseLostPlaces({ holdings }, messages) {
  const lost = new Set([...holdings.carriers.keys(), ...holdings.pins.keys()]);
  lost.delete(START);
  for (const { id } of messages) if (id && lost.size > 0) lost.delete(id);
  if (lost.size === 0) return;
  for (const copy of holdings.select(({ place }) => place !== undefined && "id" in place && lost.has(place.id))) {
    holdings.unplace(copy);
  }
}

/**
 * Text with no place yet is pinned to the last message. It stays there in later requests, so that
 * each begins with the one before. A pin goes ahead of a prompt, and after anything else.
 * @param {Session} session
 * @param {Message[]} messages
 * @param {string} last
 * @returns {Message[]}
 */
export function arrange(session, messages, last) {
  const { holdings, known } = session;
  const isOursToSend = (/** @type {Copy} */ { block }) => !session.isSupplied(block);
  holdings.pin(
    last,
    holdings.select((copy) => !copy.place && copy.fromHost !== "never-ours" && isOursToSend(copy)),
  );
  if (holdings.carriers.size + holdings.pins.size === 0) return messages;

  /** @type {Message[]} */
  const arranged = [];
  /** @type {(id: string) => Message[]} */
  const pinnedTo = (id) => {
    const blocks = holdings.pins
      .get(id)
      ?.filter(isOursToSend)
      .map(({ block }) => block);
    return blocks?.length ? [userMessage(toMessage(blocks))] : [];
  };
  let waiting = pinnedTo(START);
  for (const message of messages) {
    // Nothing may come between a tool call and its results.
    if (waiting.length > 0 && message.role !== "tool") arranged.push(...waiting.splice(0));
    const id = message.id ?? "";
    if (holdings.pins.has(id)) waiting = pinnedTo(id);
    if (waiting.length > 0 && known.get(id) === "prompt") arranged.push(...waiting.splice(0));
    const carrier = holdings.carriers.get(id);
    if (carrier) arranged.push(...trimCarrier(session, message, carrier));
    else arranged.push(message);
  }
  return arranged.concat(waiting);
}

/**
 * @param {Session} session
 * @param {Message} message
 * @param {Carrier} carrier
 * @returns {Message[]} the message with only the blocks whose place it is
 */
function trimCarrier(session, message, { author, blocks }) {
  const kept = blocks.filter((block) => {
    const place = session.holdings.copies.get(block.digest)?.place;
    return place?.type === "carrier" && place.id === message.id && !session.isSupplied(block);
  });
  if (kept.length === blocks.length) return [message];
  return kept.length === 0 ? [] : [userMessage(author === "host" ? toHostMessage(kept) : toMessage(kept), message.id)];
}

/**
 * @param {string} text
 * @param {string} [id]
 * @returns {Message}
 */
function userMessage(text, id) {
  return { ...(id && { id }), role: "user", content: [{ type: "text", text }] };
}
