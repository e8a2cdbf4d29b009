// Draws the sidebar's rows.
import { createElement, spread } from "@opentui/solid";
import { createMemo, createSignal } from "solid-js";
import { rowsOf } from "./rows.js";

/** @import { Plugin } from "@opencode/plugin/tui" */
/** @import { Feed, Row, Tone } from "./rows.js" */
/** @typedef {ReturnType<typeof createElement>} Element */

/**
 * @param {Plugin.Context} tui
 * @param {() => Feed} feed
 * @returns {Element}
 */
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

/**
 * @param {Plugin.Context} tui
 * @param {Row} row
 * @param {(key: string) => void} toggle
 * @returns {Element}
 */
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

/**
 * @param {Plugin.Context["theme"]} theme
 * @param {Tone} tone
 * @returns {Plugin.Context["theme"]["text"]["base"]}
 */
function colourOf({ text }, tone) {
  if (tone === "heading" || tone === "text") return text.base;
  return tone === "muted" ? text.muted : text.feedback[tone].base;
}

/**
 * What JSX would compile to. The plugin has no build step.
 * @param {string} tag
 * @param {object} properties
 * @returns {Element}
 */
function element(tag, properties) {
  const node = createElement(tag);
  spread(node, properties);
  return node;
}
