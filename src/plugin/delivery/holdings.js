// What applies to one session, and the one place where the model has each text.
import { byReadingOrder, toBlock } from "./markup.js";

/** @import { Ledger, Origin } from "./ledger.js" */
/** @import { Carrier } from "./marks.js" */
/** @import { Block } from "./markup.js" */
/** @import { Item, Reference } from "./source.js" */

/**
 * `beforeLasting` is how it applied at first, if that was only for the time being.
 * @typedef {Reference & Origin & {digest: string, reason: string, lasting: boolean, beforeLasting?: Given}} Given
 */

/**
 * One text, shared by all items that have it. It starts with no place. It is then stored, if it lasts
 * and OpenCode is not about to supply it; and whatever still has no place at a request is pinned.
 * @typedef {object} Copy
 * @property {Block} block
 * @property {string} reason
 * @property {string} at the message at which it came to apply
 * @property {boolean} needsStoring it lasts, and is not yet in the history
 * @property {Item["fromHost"]} fromHost
 * @property {Place} [place]
 */

/**
 * In a stored message; pinned beside a message in each request; or in text that is not ours to
 * edit, which is a compaction's quotes or a blocked call's reason.
 * @typedef {{type: "carrier" | "pin", id: string} | {type: "elsewhere"}} Place
 */

/**
 * @param {Reference} reference
 * @returns {string}
 */
export function keyOf({ kind, path }) {
  return `${kind}:${path}`;
}

export class Holdings {
  /** @type {Map<string, Given>} by key */
  given = new Map();
  /** @type {Map<string, Copy>} by digest */
  copies = new Map();
  /** @type {Map<string, Origin>} */
  notes = new Map();
  /** @type {Map<string, Carrier>} by message id */
  carriers = new Map();
  /** @type {Map<string, Copy[]>} by message id */
  pins = new Map();
  /** @type {Map<string, Block>} by key: the text that the session had first, which it keeps */
  earlierText = new Map();
  /** @type {Set<string>} the digests that the latest compaction quotes whole */
  quoted = new Set();
  /** Whether the ledger is out of date. */
  hasChanged = false;

  /**
   * @param {Item} item
   * @param {Origin} origin
   * @returns {Copy}
   */
  give(item, origin) {
    const key = keyOf(item);
    const known = this.given.get(key);
    const block = (known && this.copies.get(known.digest)?.block) ?? this.earlierText.get(key) ?? toBlock(item);
    return this.admit(item, block, origin);
  }

  /**
   * @param {Omit<Item, "attributes" | "text">} item
   * @param {Block} block
   * @param {Origin} origin
   * @returns {Copy}
   */
  admit({ kind, path, reason, fromHost, passes }, block, { epoch, at }) {
    const lasting = !passes;
    const { digest } = block;
    let copy = this.copies.get(digest);
    if (!copy) {
      copy = { block, reason, at, fromHost, needsStoring: false };
      if (this.quoted.has(digest)) copy.place = { type: "elsewhere" };
      this.copies.set(digest, copy);
    }
    const key = keyOf({ kind, path });
    const known = this.given.get(key);
    if (!known || (lasting && !known.lasting)) {
      this.given.set(key, { kind, path, digest, reason, epoch, at, lasting, beforeLasting: known });
      copy.needsStoring ||= lasting && (!copy.place || copy.place.type === "pin");
      this.hasChanged = true;
    }
    return copy;
  }

  /**
   * @param {string} note
   * @param {Origin} origin
   * @returns {void}
   */
  note(note, { epoch, at }) {
    if (this.notes.has(note)) return;
    this.notes.set(note, { epoch, at });
    this.hasChanged = true;
  }

  /**
   * Takes back the items that do not last, other than these.
   * @param {Reference[]} current
   * @returns {void}
   */
  keepPassing(current) {
    const keys = new Set(current.map(keyOf));
    const before = this.given.size;
    for (const [key, { lasting }] of this.given) if (!lasting && !keys.has(key)) this.given.delete(key);
    if (this.given.size === before) return;
    this.hasChanged = true;
    const digests = new Set([...this.given.values()].map(({ digest }) => digest));
    for (const [digest, copy] of this.copies) {
      if (digests.has(digest)) continue;
      this.unplace(copy);
      this.copies.delete(digest);
    }
  }

  /**
   * A block counts only if it applied when its message came and had no place yet. The others are
   * left out of every request, so no later event changes an earlier message.
   * @param {string} id
   * @param {Carrier} carrier
   * @returns {void}
   */
  addCarrier(id, carrier) {
    this.carriers.set(id, carrier);
    for (const { digest } of carrier.blocks) {
      const copy = this.copies.get(digest);
      if (!copy) continue;
      copy.place ??= { type: "carrier", id };
      copy.needsStoring = false;
    }
  }

  /**
   * @param {Copy} copy
   * @returns {void}
   */
  addReason(copy) {
    if (copy.place) return;
    copy.place = { type: "elsewhere" };
    copy.needsStoring = false;
  }

  /**
   * @param {string} id
   * @param {Copy[]} copies
   * @returns {void}
   */
  pin(id, copies) {
    if (copies.length === 0) return;
    for (const copy of copies) Object.assign(copy, { place: { type: "pin", id }, fromHost: undefined });
    this.pins.set(id, [...(this.pins.get(id) ?? []), ...copies]);
    this.hasChanged = true;
  }

  /**
   * @param {Copy} copy
   * @returns {void}
   */
  unplace(copy) {
    if (copy.place?.type === "pin") {
      const others = this.pins.get(copy.place.id)?.filter((pinned) => pinned !== copy) ?? [];
      if (others.length > 0) this.pins.set(copy.place.id, others);
      else this.pins.delete(copy.place.id);
    }
    copy.place = undefined;
  }

  /**
   * @param {(copy: Copy) => boolean} test
   * @returns {Copy[]} in reading order
   */
  select(test) {
    const found = [];
    for (const copy of this.copies.values()) if (test(copy)) found.push(copy);
    return found.sort((a, b) => byReadingOrder(a.block, b.block));
  }

  /** @returns {Ledger} */
  toLedger() {
    return {
      items: [...this.given.values()]
        .flatMap((given) => (given.beforeLasting ? [given.beforeLasting, given] : given))
        .map(({ kind, path, digest, lasting, epoch, at }) => ({ kind, path, digest, lasting, epoch, at })),
      notes: [...this.notes].map(([note, origin]) => ({ note, ...origin })),
      pins: [...this.pins].map(([at, copies]) => ({ at, digests: copies.map(({ block }) => block.digest) })),
    };
  }
}
