// Draws the sidebar's rows.
import { createElement, spread } from "@opentui/solid";
import { createMemo, createSignal } from "solid-js";
import { rowsOf } from "./rows.js";

/** @import { Plugin } from "@opencode/plugin/tui" */
/** @import { Feed } from "./feed.js" */
/** @import { Row } from "./rows.js" */
/** @import { Tone } from "./sections.js" */
/** @typedef {ReturnType<typeof createElement>} Element */

/** @type {(tui: Plugin.Context, feed: () => Feed) => Element} */
export function sidebarView(tui, feed) {
  const [toggled, setToggled] = createSignal(/** @type {ReadonlySet<string>} */ (new Set()));
  const toggle = (/** @type {string} */ key) => {
    const keys = new Set(toggled());
    if (!keys.delete(key)) keys.add(key);
    setToggled(keys);
  };
  const rows = createMemo(() => rowsOf(feed(), toggled()), [], {
    equals: (before, after) => JSON.stringify(before) === JSON.stringify(after),
  });
  return element("box", {
    get children() {
      return rows().map((row) => rowView(tui, row, toggle));
    },
  });
}

/** @type {(tui: Plugin.Context, row: Row, toggle: (key: string) => void) => Element} */
function rowView(tui, { parts, toggles, isDetail }, toggle) {
  const spans = parts.map(([text, tone]) =>
    element(tone === "heading" ? "b" : "span", {
      get style() {
        return { fg: colourOf(tui.theme, tone) };
      },
      children: text,
    }),
  );
  return element("text", {
    children: spans,
    marginLeft: isDetail ? 2 : 0,
    wrapMode: isDetail ? "word" : "none",
    ...(toggles && { selectable: false, onMouseUp: () => toggle(toggles) }),
  });
}

/** @type {(theme: Plugin.Context["theme"], tone: Tone) => Plugin.Context["theme"]["text"]["base"]} */
function colourOf({ text }, tone) {
  if (tone === "heading" || tone === "text") return text.base;
  return tone === "muted" ? text.muted : text.feedback[tone].base;
}

/**
 * What JSX would compile to. The plugin has no build step.
 * @type {(tag: string, properties: object) => Element}
 */
function element(tag, properties) {
  const node = createElement(tag);
  spread(node, properties);
  return node;
}
