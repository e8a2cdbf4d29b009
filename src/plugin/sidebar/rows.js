// Lays the sidebar out as rows of plain text.
import { basename } from "node:path";
import { printable } from "../inspect/printable.js";

/** @import { Inspection, InstructionListing, RuleListing } from "../inspect/definition.js" */
/** @import { Problem } from "../types.js" */

/** @typedef {{state: "loading"} | {state: "error", message: string} | {state: "ready", inspection: Inspection}} Feed */
/** @typedef {"heading" | "text" | "muted" | "success" | "warning" | "error"} Tone */

/**
 * @typedef {object} Row
 * @property {[text: string, tone: Tone][]} parts
 * @property {string} [toggles] what a click on it opens or closes
 * @property {boolean} [isDetail] it is indented, and wraps
 */

/** @typedef {{key: string, mark: [string, Tone], name: string, note: string, details: string[]}} Entry */

const COLUMNS = 36;
const PAGE = 10;
const MAX_DETAIL_COLUMNS = 300;
const WIDE = /[\p{Emoji_Presentation}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\uff01-\uff60]/u;

/**
 * @param {Feed} feed
 * @param {ReadonlySet<string>} toggled what has been clicked: sections start open, entries closed
 * @returns {Row[]}
 */
export function rowsOf(feed, toggled) {
  /** @type {Row} */
  const title = { parts: [["Rules", "heading"]] };
  if (feed.state === "loading") return [title, { parts: [["Loading…", "muted"]] }];
  if (feed.state === "error") return [title, { parts: [["Cannot reach the plugin", "error"]] }, detail(feed.message)];

  const { rules, instructions, problems } = feed.inspection;
  /** @type {(name: string, scope: string) => Row[]} */
  const ruleSection = (name, scope) => {
    const listed = rules.filter((rule) => rule.scope === scope).sort((a, b) => Number(b.active) - Number(a.active));
    return section(
      name,
      `${listed.filter(({ active }) => active).length}/${listed.length} active`,
      listed.map(ruleEntry),
      toggled,
    );
  };
  return [
    title,
    ...(rules.length > 0
      ? [...ruleSection("Project", "project"), ...ruleSection("Global", "global")]
      : [detail("No rules. Add one to .opencode/rules")]),
    ...(instructions.length > 0
      ? section("Instructions", `${instructions.length}`, instructions.map(instructionEntry), toggled)
      : []),
    ...(problems.length > 0 ? section("Problems", `${problems.length}`, problems.map(problemEntry), toggled) : []),
  ];
}

/**
 * @param {string} name
 * @param {string} count
 * @param {Entry[]} entries
 * @param {ReadonlySet<string>} toggled
 * @returns {Row[]}
 */
function section(name, count, entries, toggled) {
  const isOpen = !toggled.has(name);
  /** @type {Row} */
  const heading = {
    toggles: name,
    parts: [
      [`${isOpen ? "▼" : "▶"} ${name} `, "text"],
      [count, "muted"],
    ],
  };
  if (!isOpen) return [heading];

  let shown = PAGE;
  while (toggled.has(`${name} beyond ${shown}`)) shown *= 2;
  const rows = [heading, ...entries.slice(0, shown).flatMap((entry) => entryRows(entry, toggled.has(entry.key)))];
  if (entries.length > shown)
    rows.push({ toggles: `${name} beyond ${shown}`, parts: [[`  … ${entries.length - shown} more`, "muted"]] });
  return rows;
}

/**
 * @param {Entry} entry
 * @param {boolean} isOpen
 * @returns {Row[]}
 */
function entryRows({ key, mark: [mark, tone], name, note, details }, isOpen) {
  const room = COLUMNS - 2;
  const shortName = cut(name, room - Math.min(columnsOf(note.slice(0, room)) + 1, room / 2 - 2));
  /** @type {Row} */
  const row = {
    toggles: key,
    parts: [
      [`${mark} `, tone],
      [`${shortName} `, "text"],
      [cut(note, room - columnsOf(shortName) - 1), "muted"],
    ],
  };
  return isOpen ? [row, ...details.map(detail)] : [row];
}

/**
 * @param {RuleListing} rule
 * @returns {Entry}
 */
function ruleEntry({ path, name, summary, conditions, reason, active, deliverable }) {
  const details = [path, ...conditions, active ? `Active: ${reason}` : `Inactive: ${reason}`];
  if (!deliverable) return { key: path, mark: ["⊘", "warning"], name, note: "not delivered", details };
  return { key: path, mark: active ? ["●", "success"] : ["○", "muted"], name, note: summary, details };
}

/**
 * @param {InstructionListing} file
 * @returns {Entry}
 */
function instructionEntry({ path, displayPath, reason }) {
  const name = basename(displayPath);
  return {
    key: `file ${path}`,
    mark: ["●", "success"],
    name,
    note: displayPath.slice(0, -name.length),
    details: [path, reason],
  };
}

/**
 * @param {Problem} problem
 * @returns {Entry}
 */
function problemEntry({ kind, path, line, message, fix }) {
  const place = path ? [line ? `${path}:${line}` : path] : [];
  const name = path ? basename(path) : kind;
  return {
    key: `${path} ${message}`,
    mark: ["!", "warning"],
    name,
    note: message,
    details: [...place, message, `Fix: ${fix}`],
  };
}

/**
 * @param {string} text
 * @returns {Row}
 */
function detail(text) {
  return { isDetail: true, parts: [[cut(text, MAX_DETAIL_COLUMNS), "muted"]] };
}

/**
 * All text from files passes through here on its way to the terminal.
 * @param {string} text
 * @param {number} columns
 * @returns {string}
 */
function cut(text, columns) {
  const characters = [...printable(text.slice(0, 2 * columns + 2))];
  if (columnsOf(characters) <= columns) return characters.join("");
  while (columnsOf(characters) > columns - 1) characters.pop();
  return `${characters.join("")}…`;
}

/**
 * @param {Iterable<string>} characters
 * @returns {number}
 */
function columnsOf(characters) {
  let columns = 0;
  for (const character of characters) columns += WIDE.test(character) ? 2 : 1;
  return columns;
}
