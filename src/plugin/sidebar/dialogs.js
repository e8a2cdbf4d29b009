// The `/rules` list and the toasts, which need neither a mouse nor a wide terminal.
import { cut, DETAIL_COLUMNS, NO_RULES, UNREACHABLE } from "./rows.js";
import { newWarning, shortNumber } from "./sections.js";

/** @import { Plugin } from "@opencode/plugin/tui" */
/** @import { Answer, Feed } from "./feed.js" */
/** @import { Item } from "./sections.js" */

const LABEL_COLUMNS = 50;

/**
 * Shows the list until it is closed. Leaving an item leads back to it.
 * @type {(dialog: Plugin.Context["ui"]["dialog"], answer: Answer) => Promise<void>}
 */
export async function browse(dialog, answer) {
  if (answer.state === "error")
    return dialog.alert({ title: UNREACHABLE, message: cut(answer.message, DETAIL_COLUMNS) });
  if (answer.sections.length === 0) return dialog.alert({ title: "Rules", message: NO_RULES });

  const listed = answer.sections.flatMap(({ name, count, items }) =>
    items.map((item) => ({ item, category: `${name} ${count}` })),
  );
  const options = listed.map(({ item, category }, index) => ({
    value: index,
    category,
    title: titleOf(item),
    description: cut(item.note, LABEL_COLUMNS),
    footer: item.tokens === undefined ? undefined : `${item.status.word} · ${shortNumber(item.tokens)}`,
  }));
  /** @type {(current?: number) => Promise<number | undefined>} */
  const choose = (current) => {
    const choice = dialog.select({ title: `Rules ${answer.total}`, options, current });
    dialog.set({ size: "large" });
    return choice;
  };
  for (let index = await choose(); index !== undefined; index = await choose(index)) {
    const { item } = listed[index];
    const message = item.details.map((text) => cut(text, DETAIL_COLUMNS)).join("\n");
    const reading = dialog.alert({ title: titleOf(item), message });
    dialog.set({ size: "large" });
    await reading;
  }
}

/**
 * The title has no status mark, since the list puts a `●` of its own before the item that was last opened.
 * @type {(item: Item) => string}
 */
function titleOf({ name, folder }) {
  return `${cut(name, LABEL_COLUMNS)} ${cut(folder, LABEL_COLUMNS)}`.trim();
}

/** @type {Set<string>} It is kept outside `setup`, which OpenCode may run more than once. */
const raised = new Set();

/** @type {(toast: Plugin.Context["ui"]["toast"], feed: Feed) => void} */
export function showNewWarnings(toast, feed) {
  const warning = feed.state === "ready" && newWarning(feed.sections, raised);
  if (warning) toast.show({ variant: "warning", title: "See /rules", message: cut(warning, DETAIL_COLUMNS) });
}
