// The ledger as it lies in plugin storage: the list of events that a session's history cannot tell.

/** @import { Ledger, Recollection } from "../types.js" */

export const LEDGERS = "delivery/";
/** The position of the `recall` that stands for a whole epoch once it has been compacted. */
export const END = "end";

const FORMAT = 2;
const MAX_ENTRIES = 5000;
const MAX_EPOCHS = 20;

/**
 * `idOf` and `positionOf` are needed for format 1, which has absolute paths and message ids.
 * @typedef {{idOf: (path: string) => string, positionOf: (messageID: string) => string | undefined}} Translation
 */

/** @type {(record: any, translation: Translation) => Ledger} */
export function readLedger(record, translation) {
  if (record?.format === 1) return fromFormat1(record, translation);
  return record?.format === FORMAT ? objectsIn(record.events).filter(isWhole) : [];
}

/** @type {(ledger: Ledger) => any} */
export const toRecord = (ledger) => ({ format: FORMAT, events: ledger });

/**
 * Past a limit the oldest go, but never what came through the latest compaction.
 * @type {(ledger: Ledger, events: Ledger) => Ledger}
 */
export function append(ledger, events) {
  const all = ledger.concat(events);
  const epochs = [...new Set(all.map(({ epoch }) => epoch))].slice(-MAX_EPOCHS);
  const recent = all.filter(({ epoch }) => epoch >= epochs[0]);
  return recent.filter(({ at }, index) => at === END || index >= recent.length - MAX_ENTRIES);
}

/** @type {Record<string, Record<string, string>>} the type of each field of each event */
const SHAPES = {
  hook: { rule: "string", phase: "string", tool: "string" },
  hold: { path: "string", rules: "list" },
  request: { placed: "list", removed: "list", overBudget: "list", forgotten: "list", passing: "list" },
  recall: { texts: "list", met: "list", packages: "list", passing: "list" },
};

/** @type {(event: any) => boolean} */
const isWhole = (event) =>
  Object.hasOwn(SHAPES, event.type) &&
  Object.entries({ at: "string", epoch: "number", ...SHAPES[event.type] }).every(
    ([field, type]) => (Array.isArray(event[field]) ? "list" : typeof event[field]) === type,
  );

/** @type {(list: unknown) => any[]} */
const objectsIn = (list) => (Array.isArray(list) ? list.filter((entry) => entry && typeof entry === "object") : []);

/**
 * Format 1 lists `items` that applied and `notes` on half-met conditions, each with its epoch and message.
 * @type {(record: any, translation: Translation) => Ledger}
 */
function fromFormat1(record, { idOf, positionOf }) {
  const entries = [...objectsIn(record.items), ...objectsIn(record.notes)];
  /** @type {(entries: any[], topic: string) => string[]} */
  const noted = (entries, topic) =>
    entries.flatMap(({ note }) => (String(note).startsWith(topic) ? note.slice(topic.length) : []));
  // A linked instruction file is listed by its target, and the link only in a note.
  const links = noted(entries, "link:");
  /** @type {(entries: any[]) => Recollection} */
  const recollect = (entries) => {
    const items = entries.filter(({ path }) => typeof path === "string");
    return {
      texts: items.flatMap(({ kind, path, lasting }) => {
        if (kind !== "instructions") return lasting ? { kind, path: idOf(path) } : [];
        const folders = [path, ...links].map((file) => file.replace(/[/\\][^/\\]*$/, ""));
        return folders.map((folder) => ({ kind, path: idOf(path), directory: idOf(folder) }));
      }),
      met: noted(entries, "files:").map((path) => [idOf(path), "files"]),
      packages: noted(entries, "package:").map(idOf),
      passing: items.flatMap(({ path, lasting }) => (lasting ? [] : idOf(path))),
    };
  };
  const epochs = [...new Set(entries.map(({ epoch }) => Number(epoch)))].sort((a, b) => a - b);
  return epochs.flatMap((epoch) => [
    ...entries.flatMap((entry) => {
      const at = entry.epoch === epoch && positionOf(entry.at);
      return at ? { type: /** @type {const} */ ("recall"), epoch, at, ...recollect([entry]) } : [];
    }),
    { type: "recall", epoch, at: END, ...recollect(entries.filter((entry) => entry.epoch <= epoch)) },
  ]);
}
