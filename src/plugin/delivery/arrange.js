// Shapes one request so that it holds each text that applies once, and no other.
import { findHostPaths, toHostMessage, toMessage } from "./markup.js";

/** @import { SessionContext } from "@opencode/plugin/promise/session" */
/** @import { Copy } from "./holdings.js" */
/** @import { Carrier } from "./marks.js" */
/** @import { Session } from "./session.js" */

/** @typedef {SessionContext["messages"][number]} Message */

/**
 * @param {Session} session
 * @param {Message[]} messages
 * @returns {boolean} whether the request is the history that the session has followed
 */
export function continuesSession({ known, expected }, messages) {
  return (
    messages.every(({ id, role }) => role !== "user" || !id || known.has(id)) &&
    expected.every((id) => messages.findLast((message) => message.id === id))
  );
}

/**
 * @param {SessionContext} request
 * @returns {Set<string>} the files that OpenCode has put in its system text
 */
export function filesInSystemPrompt({ system, messages }) {
  const updates = messages.filter(({ role }) => role === "system").flatMap(({ content }) => content);
  return new Set(
    [...system, ...updates].flatMap((part) => ("text" in part && part.text ? findHostPaths(part.text) : [])),
  );
}

/**
 * Finds a place for text whose message has gone, as when another plugin prunes the history.
 * @param {Session} session
 * @param {Message[]} messages
 * @returns {void}
 */
export function releaseLostPlaces({ holdings }, messages) {
  const lost = new Set([...holdings.carriers.keys(), ...holdings.pins.keys()]);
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
  const { holdings, known, inSystemPrompt } = session;
  const isOursToSend = (/** @type {Copy} */ { block }) => !inSystemPrompt.has(block.path);
  holdings.pin(
    last,
    holdings.select((copy) => !copy.place && copy.fromHost !== "only" && isOursToSend(copy)),
  );
  if (holdings.carriers.size + holdings.pins.size === 0) return messages;

  /** @type {Message[]} */
  const arranged = [];
  /** @type {Message[]} */
  let waiting = [];
  for (const message of messages) {
    // Nothing may come between a tool call and its results.
    if (waiting.length > 0 && message.role !== "tool") arranged.push(...waiting.splice(0));
    const id = message.id ?? "";
    const pinned = holdings.pins.get(id)?.filter(isOursToSend);
    if (pinned?.length) waiting = [userMessage(toMessage(pinned.map(({ block }) => block)))];
    if (pinned && known.get(id)?.isPrompt) arranged.push(...waiting.splice(0));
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
function trimCarrier({ holdings, inSystemPrompt }, message, { author, blocks }) {
  const kept = blocks.filter(({ digest, path }) => {
    const place = holdings.copies.get(digest)?.place;
    return place?.type === "carrier" && place.id === message.id && !inSystemPrompt.has(path);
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
