// Puts the selected texts into one request's messages.
import { toMessage } from "./markup.js";

/** @import { Message, Selection, State, Text } from "../types.js" */

/** The position before all messages. */
export const START = "";

/**
 * Each text stays beside the message at which it was first sent, so each request begins with the one before. It
 * goes ahead of a prompt, and after anything else.
 * @param {Message[]} messages
 * @param {State} state with this request's decision in it
 * @param {Selection} selection
 * @param {ReadonlyMap<string, {at: string, isPrompt: boolean}>} positions by message id
 * @returns {Message[]}
 */
export function render(messages, { places, added }, { sent, dropped }, positions) {
  if (places.size === 0 && added.size === 0) return messages;
  /** @type {Map<string, Text[]>} */
  const textsAt = new Map();
  for (const [key, at] of places) {
    const text = sent.get(key);
    if (text && !textsAt.has(at)) textsAt.set(at, []);
    if (text) textsAt.get(at)?.push(text);
  }

  /** @type {Message[]} */
  const rendered = [];
  let waiting = textsAt.get(START);
  const flush = () => {
    if (waiting) rendered.push(userMessage(toMessage(waiting)));
    waiting = undefined;
  };
  for (const message of messages) {
    // Nothing may come between a tool call and its results.
    if (message.role !== "tool") flush();
    const position = message.id ? positions.get(message.id) : undefined;
    if (position) waiting = textsAt.get(position.at);
    if (position?.isPrompt) flush();
    const copies = position && added.get(position.at);
    const kept = copies?.filter((copy) => !dropped.has(copy));
    if (!kept || (kept.length > 0 && kept.length === copies?.length)) rendered.push(message);
    else if (kept.length > 0) rendered.push(userMessage(kept.map(({ wording }) => wording).join("\n\n"), message.id));
  }
  flush();
  return rendered;
}

/** @type {(text: string, id?: string) => Message} */
const userMessage = (text, id) => ({ ...(id && { id }), role: "user", content: [{ type: "text", text }] });
