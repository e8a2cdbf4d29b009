// What we need to know of Markdown: where its code, comments, paragraphs and imports are.

/** @import { Editor } from "./editors.js" */

/** @typedef {{text: string, isCode: boolean}} Line */
/** @typedef {{text: string, line: number, end: number, isCode: boolean, level: number}} Block `level` is a heading's */

/**
 * @typedef {object} Import
 * @property {string} target
 * @property {number} line counted from 1
 * @property {boolean} isPath whether it plainly means a file, and not a package or a person
 * @property {[number, number]} [range] the first and last line of the target, if it asks for only those
 */

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const BULLET = /^[-*+] /;
/** Below that of any heading. */
const LEAD_IN_LEVEL = 7;
const HEADING = /^ {0,3}(#{1,6})(?:\s|$)/;
const COMMENT_START = /^ {0,3}<!--/;
const SPAN_OR_COMMENT = /(?<!`)(`{1,8})(?!`).*?(?<!`)\1(?!`)|<!--.*?(?:-->|$)/gs;
const TRAILING_PUNCTUATION = /(?<![.,;:!?)\]}*_"'”’])[.,;:!?)\]}*_"'”’]+$/;

/** @type {Record<string, {pattern: RegExp, read: (found: RegExpMatchArray) => Pick<Import, "target" | "range">}>} */
const IMPORT_FORMS = {
  "@path": {
    pattern: /(?<=(?:^|\s)[*_]{0,3})@([\p{L}\p{N}._~/](?:\\ |[^\s`。，、；：！？）])*)/gu,
    read: ([, path]) => ({ target: path.split("#")[0].replace(TRAILING_PUNCTUATION, "").replaceAll("\\ ", " ") }),
  },
  "@[label](path)": {
    pattern: /@\[[^[\]\n]*\]\((?![a-z]{2,}:)<?((?:[^()<>\n]|\([^()\n]*\))+)>?\)/g,
    read: ([, path]) => ({ target: path.split("#")[0].trim().replaceAll("%20", " ") }),
  },
  "#[[file:path]]": {
    pattern: /#\[\[file:([^\n]{1,500}?)(?:[:#]L?(\d+)(?:-L?(\d+))?)?\]\]/g,
    read: ([, path, first, last = first]) => ({ target: path.trim(), ...(first && { range: [+first, +last] }) }),
  },
};

/**
 * A fence counts as code. Indented lines do too, unless they continue a paragraph, a list or a comment.
 * @type {(text: string) => Line[]}
 */
export function linesOf(text) {
  let fence = "";
  let isInList = false;
  let isInComment = false;
  let isInParagraph = false;
  return text.split("\n").map((line) => {
    const [, marks = "", info = ""] = FENCE.exec(line) ?? [];
    const isBlank = !line.trim();
    let isCode = true;
    if (fence) {
      if (marks.startsWith(fence) && !info.trim()) fence = "";
    } else if (isInComment || COMMENT_START.test(line)) {
      isInComment = !line.includes("-->");
      isCode = false;
    } else if (isBlank || isInList || isInParagraph || !/^(?: {4}|\t)/.test(line)) {
      fence = marks;
      isCode = marks !== "";
      isInList = LIST_ITEM.test(line) || (isInList && (isBlank || /^\s/.test(line)));
    }
    isInParagraph = !isCode && !isBlank && !HEADING.test(line);
    return { text: line, isCode };
  });
}

/**
 * Headings, code blocks, outermost bullets, and the runs of other lines between blank ones. `line` and `end` count
 * from 0.
 * @type {(text: string) => Block[]}
 */
function blocksOf(text) {
  /** @type {Block[]} */
  const blocks = [];
  for (const [line, { text: content, isCode }] of linesOf(text).entries()) {
    if (!isCode && !content.trim()) continue;
    const level = isCode ? 0 : (HEADING.exec(content)?.[1].length ?? 0);
    const last = blocks.at(-1);
    if (last?.end === line && last.isCode === isCode && last.level + level === 0 && (isCode || !BULLET.test(content))) {
      if (!isCode && last.line === line - 1 && /^(?:=+|-+)\s*$/.test(content)) last.level = content[0] === "=" ? 1 : 2;
      last.text += `\n${content}`;
      last.end++;
    } else blocks.push({ text: content, line, end: line + 1, isCode, level });
  }
  return blocks;
}

/**
 * The files that a text asks for in its editor's way, in order.
 * @type {(text: string, editor: Editor | undefined) => Import[]}
 */
export function findImports(text, editor) {
  const forms = editor?.imports?.forms ?? [];
  if (!forms.some((form) => text.includes(form[0] === "@" ? "@" : "#[["))) return [];
  /** @type {Import[]} */
  const imports = [];
  for (const block of blocksOf(
    blankComments(text)
      .map((line) => line ?? "")
      .join("\n"),
  )) {
    if (block.isCode) continue;
    const prose = block.text.replace(SPAN_OR_COMMENT, (span) => span.replace(/.+/g, "`"));
    for (const [index, content] of prose.split("\n").entries()) {
      for (const { pattern, read } of forms.map((form) => IMPORT_FORMS[form])) {
        for (const found of content.matchAll(pattern)) {
          const asked = read(found);
          const target = asked.target.replaceAll("\\_", "_").replaceAll("\\", "/");
          const isPath = /^(?:\.{0,2}|~)\/|\.[a-z][a-z\d]*$/i.test(target);
          if (target) imports.push({ ...asked, target, line: block.line + index + 1, isPath });
        }
      }
    }
  }
  return imports;
}

/**
 * Leaves out the HTML comments that start a line, except in code. One that is never closed stays.
 * @type {(text: string) => string}
 */
export function withoutComments(text) {
  if (!text.includes("<!--")) return text;
  const lines = blankComments(text);
  /** @type {string[]} */
  const kept = [];
  for (const [index, line] of lines.entries()) {
    const widensGap = line === "" && index > 0 && lines[index - 1] === undefined && !kept.at(-1);
    if (line !== undefined && !widensGap) kept.push(line);
  }
  return kept.join("\n");
}

/**
 * The lines of a text without its block comments. Those of which nothing is left are undefined.
 * @type {(text: string) => (string | undefined)[]}
 */
function blankComments(text) {
  const lines = linesOf(text);
  const lastClose = lines.findLastIndex((line) => line.text.includes("-->"));
  let isOpen = false;
  return lines.map(({ text: content, isCode }, index) => {
    if (!isOpen && (isCode || index > lastClose || !COMMENT_START.test(content))) return content;
    const rest = (isOpen ? `<!--${content}` : content).replace(/^(?:\s*<!--.*?-->)+/s, "");
    isOpen = index < lastClose && COMMENT_START.test(rest);
    return isOpen ? undefined : rest.trim() || undefined;
  });
}

/**
 * What a text adds to a known one: its other paragraphs, under their headings. A bullet takes its meaning from the
 * paragraph that leads into its list, such as "Never:", so that goes with it.
 * @type {(text: string, known: string) => string}
 */
export function novelty(text, known) {
  /** @type {(block: Block) => string} */
  const wordsOf = (block) => (block.isCode ? block.text : block.text.trim().replace(/\s+/g, " "));
  const seen = new Set(blocksOf(known).map(wordsOf));
  const blocks = blocksOf(text);
  if (!blocks.some((block) => seen.has(wordsOf(block)))) return text;

  /** @type {Block[]} */
  const kept = [];
  /** @type {Block[]} the headings over this place that are not yet kept */
  let headings = [];
  let isLeadInNew = false;
  for (const [index, block] of blocks.entries()) {
    const next = blocks[index + 1];
    const isNew = !seen.has(wordsOf(block));
    const level = block.level || (isListed(block) ? Infinity : LEAD_IN_LEVEL);
    const leadsIn = level === LEAD_IN_LEVEL && !block.isCode && next !== undefined && isListed(next);
    if (level <= LEAD_IN_LEVEL) isLeadInNew = leadsIn && isNew;
    headings = headings.filter((heading) => heading.level < level);
    // A heading with nothing under it is all that its section says.
    const headsSomething = block.level > 0 && next !== undefined && (next.level === 0 || next.level > level);
    if (headsSomething || leadsIn) headings.push({ ...block, level });
    else if (isNew || isLeadInNew) kept.push(...headings.splice(0), block);
  }
  if (kept.length === blocks.length) return text;
  return kept.map((block, n) => (n === 0 ? "" : kept[n - 1].end === block.line ? "\n" : "\n\n") + block.text).join("");
}

/** @type {(block: Block) => boolean} */
const isListed = ({ text, isCode }) => !isCode && (BULLET.test(text) || /^\s/.test(text));
