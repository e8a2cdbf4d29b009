// KeyedMutex an inspection into the sections and entries that the sidebar and the `/rules` list both show.
import { basename } from "node:path";

/** @import { Inspection, InstructionListing, RuleListing } from "../inspect/definition.js" */

/** @typedef {"heading" | "text" | "muted" | "success" | "warning" | "error"} Tone */
/** @typedef {{mark: string, tone: Tone, word: string, isNoted?: boolean}} Standing `isNoted` puts its word in the row */

/**
 * Its strings are raw text from people's files.
 * @typedef {object} Entry
 * @property {string} key
 * @property {Standing} standing
 * @property {string} name
 * @property {string} folder tells it from others of its name, if there are any
 * @property {string} note
 * @property {number} [tokens]
 * @property {string[]} details
 * @property {string} [alarm] what to say when it first appears
 */

/** @typedef {{name: string, count: string, entries: Entry[]}} Section */

/** @satisfies {Record<string, Standing>} in the order in which they are listed */
const STANDINGS = {
  active: { mark: "●", tone: "success", word: "active" },
  overBudget: { mark: "◐", tone: "warning", word: "over budget", isNoted: true },
  inactive: { mark: "○", tone: "muted", word: "inactive" },
  undelivered: { mark: "⊘", tone: "warning", word: "not delivered", isNoted: true },
  excluded: { mark: "⊘", tone: "muted", word: "excluded", isNoted: true },
  problem: { mark: "!", tone: "warning", word: "problem" },
};
/** @type {Standing[]} */
const ORDER = Object.values(STANDINGS);

/** @type {(inspection: Inspection) => Section[]} */
export function sectionsOf({ rules, instructions, problems }) {
  const sections = [];
  for (const name of rules.length > 0 ? ["Project", "Global"] : []) {
    const listed = rules.filter(({ scope }) => scope === name.toLowerCase());
    const folders = tellingFolders(listed);
    const entries = listed.map((rule) => ruleEntry(rule, folders.get(rule) ?? ""));
    sections.push(section(name, entries, (active) => `${active}/${entries.length} active`));
  }
  if (instructions.length > 0) {
    const count = (/** @type {number} */ active) =>
      (active < instructions.length ? `${active}/` : "") + instructions.length;
    sections.push(section("Instructions", instructions.map(instructionEntry), count));
  }
  if (problems.length > 0) sections.push(section("Problems", problems.map(problemEntry), () => `${problems.length}`));
  return sections;
}

/**
 * What the model has been given, against what it may be. A server that runs 0.1.0 has no budget.
 * @type {(inspection: Inspection) => string}
 */
export function totalOf({ budget }) {
  return budget ? `${shortNumber(budget.used)} of ${shortNumber(budget.tokens)} tokens` : "";
}

const SHORT = new Intl.NumberFormat("en", { notation: "compact" });

/** @type {(count: number) => string} */
export function shortNumber(count) {
  return SHORT.format(count).replace("K", "k");
}

/**
 * One message for the alarms that are not yet in `raised`, which gains them.
 * @type {(sections: Section[], raised: Set<string>) => string | undefined}
 */
export function newAlarm(sections, raised) {
  const fresh = sections.flatMap(({ entries }) => entries.filter(({ key, alarm }) => alarm && !raised.has(key)));
  for (const { key } of fresh) raised.add(key);
  return fresh.length > 1 ? `${fresh[0].alarm} (and ${fresh.length - 1} more)` : fresh[0]?.alarm;
}

/** @type {(name: string, entries: Entry[], count: (active: number) => string) => Section} */
function section(name, entries, count) {
  const active = entries.filter(({ standing }) => standing === STANDINGS.active);
  const tokens = active.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
  entries.sort((a, b) => ORDER.indexOf(a.standing) - ORDER.indexOf(b.standing));
  return { name, entries, count: count(active.length) + (tokens > 0 ? ` · ${shortNumber(tokens)}` : "") };
}

/** @type {(rule: RuleListing, folder: string) => Entry} */
function ruleEntry(rule, folder) {
  const usual = rule.active ? STANDINGS.active : rule.deliverable ? STANDINGS.inactive : STANDINGS.undelivered;
  return fileEntry(rule, usual, { key: rule.path, name: rule.name, folder, note: rule.summary }, rule.conditions);
}

/** @type {(file: InstructionListing) => Entry} */
function instructionEntry(file) {
  const name = basename(file.displayPath);
  const folder = file.displayPath.slice(0, -name.length);
  return fileEntry(file, STANDINGS.active, { key: `file ${file.path}`, name, folder, note: "" }, []);
}

/** @type {(file: InstructionListing, usual: Standing, label: Pick<Entry, "key" | "name" | "folder" | "note">, conditions: string[]) => Entry} */
function fileEntry({ path, tokens, repeats, reason, excluded, overBudget }, usual, label, conditions) {
  /** @type {Standing} */
  const standing = excluded ? STANDINGS.excluded : overBudget ? STANDINGS.overBudget : usual;
  return {
    ...label,
    standing,
    tokens,
    details: [
      path,
      ...conditions,
      `${standing === STANDINGS.active ? "Active" : "Inactive"}: ${reason}`,
      `Tokens: ${tokens}`,
      ...(repeats?.length ? [`Repeats: ${repeats.join(", ")}`] : []),
    ],
    alarm: overBudget ? `${label.name} does not fit the budget` : undefined,
  };
}

/** @type {(problem: Inspection["problems"][number]) => Entry} */
function problemEntry({ kind, path, line, message, fix }) {
  const name = path ? basename(path) : kind;
  const place = path ? [line ? `${path}:${line}` : path] : [];
  return {
    key: `${path} ${message}`,
    standing: STANDINGS.problem,
    name,
    folder: "",
    note: message,
    details: [...place, message, `Fix: ${fix}`],
    // Its figures change with each request, and the files that it is about raise their own.
    alarm: kind === "budget" ? undefined : `${name}: ${message}`,
  };
}

/**
 * For each rule that shares its name, the least of its path that no other of them has.
 * @type {(rules: RuleListing[]) => Map<RuleListing, string>}
 */
function tellingFolders(rules) {
  /** @type {Map<string, RuleListing[]>} */
  const byName = new Map();
  for (const rule of rules) {
    if (!byName.get(rule.name)?.push(rule)) byName.set(rule.name, [rule]);
  }
  const folders = new Map();
  for (const namesakes of byName.values()) {
    if (namesakes.length === 1) continue;
    const paths = namesakes.map(({ path }) => path.split(/[\\/]/));
    const byFolder = distinguish(paths.map((names) => names.slice(0, -1)));
    // Within one folder, only the files' names differ.
    const labels = byFolder.includes(undefined) ? distinguish(paths) : byFolder.map((label) => label && `${label}/`);
    for (const [index, rule] of namesakes.entries()) folders.set(rule, labels[index]);
  }
  return folders;
}

/**
 * Drops the names that all paths start or end with, and keeps of each the shortest end that is its own.
 * @type {(paths: string[][]) => (string | undefined)[]}
 */
function distinguish(paths) {
  let rest = paths;
  /** @type {(index: number) => boolean} */
  const shareName = (index) => rest.every((names) => names.length > 0 && names.at(index) === rest[0].at(index));
  while (shareName(0)) rest = rest.map((names) => names.slice(1));
  while (shareName(-1)) rest = rest.map((names) => names.slice(0, -1));

  /** @type {(string | undefined)[]} */
  const labels = rest.map(() => undefined);
  for (let length = 1; length === 1 || rest.some((names) => names.length >= length); length++) {
    const ends = rest.map((names) => names.slice(-length).join("/") || ".");
    const counts = new Map();
    for (const end of ends) counts.set(end, (counts.get(end) ?? 0) + 1);
    for (const [index, end] of ends.entries()) if (counts.get(end) === 1) labels[index] ??= end;
  }
  return labels;
}
