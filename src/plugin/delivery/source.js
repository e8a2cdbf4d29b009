// What delivery asks of the features that hand it text. Types only.

/** @import { Findings } from "../inspect/definition.js" */

/** @typedef {"rule" | "available-rule" | "instructions"} Kind */
/** @typedef {{kind: Kind, path: string}} Reference */

/**
 * Text that applies to a session.
 * @typedef {object} Item
 * @property {Kind} kind
 * @property {string} path its identity
 * @property {Record<string, string>} attributes
 * @property {string} text
 * @property {string} reason
 * @property {boolean} [passes] it applies only while `request` goes on naming it
 * @property {"system" | "read" | "never-ours"} [fromHost] OpenCode supplies it itself, in the system prompt or
 *   after this read; or it may, and we must not
 */

/** @typedef {Reference & {reason: string, text: string}} Received */
/** @typedef {{path: string, action: "read" | "write" | "attach", text: () => string}} Touch */
/** @typedef {{agent?: string, model?: {id: string, providerID: string}, tools: string[]}} Request */
/** @typedef {{phase: "before" | "after", tool: string, input: unknown, touches: Touch[]}} Call */
/** @typedef {{item?: Item, blocks: boolean, run: () => Promise<void>}} Firing */

/**
 * Follows one session. It may name an item again and again; delivery sends it once.
 * @typedef {object} Tracker
 * @property {(touch: Touch) => Item[]} touch what applies to this file
 * @property {(text: string) => Item[]} [prompt] what applies to this prompt
 * @property {(request: Request, isGiven: (reference: Reference) => boolean) => Promise<Item[]>} [request]
 *   the passing items that apply now
 * @property {(call: Call) => Firing[]} [call]
 * @property {(note: string) => void} [recall] takes back a note, when the history no longer shows its cause
 * @property {(reference: Reference & {digest?: string}, reason: string) => Item | undefined} restore
 *   an item that applied earlier
 * @property {(given: Received[]) => Findings} inspect
 */

/** @typedef {(note: (note: string) => void) => Tracker} Snapshot starts a tracker, and again for each replay */
/** @typedef {() => Snapshot} Source is called once for each session */

export {};
