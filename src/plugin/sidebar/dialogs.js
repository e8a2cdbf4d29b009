// What needs neither a mouse nor a wide terminal: the `/rules` list, and toasts.
import { cut, DETAIL_COLUMNS, NO_RULES, UNREACHABLE } from "./rows.js";
import { newAlarm, shortNumber } from "./sections.js";

/** @import { Plugin } from "@opencode/plugin/tui" */
/** @import { Answer, Feed } from "./feed.js" */
/** @import { Entry } from "./sections.js" */

const LABEL_COLUMNS = 50;

/**
 * Shows the list until it is closed. Leaving an entry leads back to it.
 * @type {(dialog: Plugin.Context["ui"]["dialog"], answer: Answer) => Promise<void>}
 */
export async function browse(dialog, answer) {
  if (answer.state === "error")
    return dialog.alert({ title: UNREACHABLE, message: cut(answer.message, DETAIL_COLUMNS) });
  if (answer.sections.length === 0) return dialog.alert({ title: "Rules", message: NO_RULES });

  const listed = answer.sections.flatMap(({ name, count, entries }) =>
    entries.map((entry) => ({ entry, category: `${name} ${count}` })),
  );
  const options = listed.map(({ entry, category }, index) => ({
    value: index,
    category,
    title: titleOf(entry),
    description: cut(entry.note, LABEL_COLUMNS),
    footer: entry.tokens === undefined ? undefined : `${entry.standing.word} · ${shortNumber(entry.tokens)}`,
  }));
  /** @type {(current?: number) => Promise<number | undefined>} */
  const choose = (current) => {
    const choice = dialog.select({ title: `Rules ${answer.total}`, options, current });
    dialog.set({ size: "large" });
    return choice;
  };
  for (let index = await choose(); index !== undefined; index = await choose(index)) {
    const { entry } = listed[index];
    const message = entry.details.map((text) => cut(text, DETAIL_COLUMNS)).join("\n");
    const reading = dialog.alert({ title: titleOf(entry), message });
    dialog.set({ size: "large" });
    await reading;
  }
}

/**
 * It has no mark, since the list puts a `●` of its own before the entry that was last opened.
 * @type {(entry: Entry) => string}
 */
function titleOf({ name, folder }) {
  return `${cut(name, LABEL_COLUMNS)} ${cut(folder, LABEL_COLUMNS)}`.trim();
}

/** @type {Set<string>} outlives a `setup`, which OpenCode may run more than once */
const raised = new Set();

/** @type {(toast: Plugin.Context["ui"]["toast"], feed: Feed) => void} */
export function raiseAlarm(toast, feed) {
  const alarm = feed.state === "ready" && newAlarm(feed.sections, raised);
  if (alarm) toast.show({ variant: "warning", title: "See /rules", message: cut(alarm, DETAIL_COLUMNS) });
}
