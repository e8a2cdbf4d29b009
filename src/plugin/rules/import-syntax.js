// Finds the imports in a Markdown text, in the syntax of the editor that it was written for.
import { blankComments, linesOf } from "./markdown.js";

/** @import { Editor } from "./editors.js" */

/**
 * @typedef {object} Import
 * @property {string} target
 * @property {number} line counted from 1
 * @property {boolean} isPath whether it plainly means a file, and not a package or a person
 * @property {[number, number]} [range] the first and last line of the target, if it asks for only those
 */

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
 * The files that a text asks for in its editor's way, in order.
 * @type {(text: string, editor: Editor | undefined) => Import[]}
 */
export function findImports(text, editor) {
  const forms = editor?.imports?.forms ?? [];
  if (!forms.some((form) => text.includes(form[0] === "@" ? "@" : "#[["))) return [];
  /** @type {Import[]} */
  const imports = [];
  for (const paragraph of paragraphsOf(text)) {
    const prose = paragraph.text.replace(SPAN_OR_COMMENT, (span) => span.replace(/.+/g, "`"));
    for (const [index, content] of prose.split("\n").entries()) {
      for (const { pattern, read } of forms.map((form) => IMPORT_FORMS[form])) {
        for (const found of content.matchAll(pattern)) {
          const asked = read(found);
          const target = asked.target.replaceAll("\\_", "_").replaceAll("\\", "/");
          const isPath = /^(?:\.{0,2}|~)\/|\.[a-z][a-z\d]*$/i.test(target);
          if (target) imports.push({ ...asked, target, line: paragraph.line + index + 1, isPath });
        }
      }
    }
  }
  return imports;
}

/**
 * The runs of prose, without code and comments. A code span may cross a line break, but not the end of a run.
 * @type {(text: string) => {text: string, line: number}[]} Each `line` counts from 0.
 */
function paragraphsOf(text) {
  const withoutComments = blankComments(text).map((line) => line ?? "");
  /** @type {{text: string, line: number}[]} */
  const paragraphs = [];
  let isOpen = false;
  for (const [line, { text: content, isCode }] of linesOf(withoutComments.join("\n")).entries()) {
    const isProse = !isCode && content.trim() !== "";
    if (isProse && isOpen && !/^(?:[-*+] |#)/.test(content)) paragraphs[paragraphs.length - 1].text += `\n${content}`;
    else if (isProse) paragraphs.push({ text: content, line });
    isOpen = isProse && !content.startsWith("#");
  }
  return paragraphs;
}
