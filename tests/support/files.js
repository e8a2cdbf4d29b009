import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

class Link {
  constructor(target) {
    this.target = target;
  }
}

export const link = (target) => new Link(target);

/** Writes a tree. A value is text, bytes, a `link(...)`, or data to save as JSON. */
export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content instanceof Link) symlinkSync(content.target, path);
    else if (typeof content === "string" || Buffer.isBuffer(content)) writeFileSync(path, content);
    else writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
  }
}

/** A rule file. */
export const rule = (frontMatter, body) => `---\n${frontMatter}\n---\n${body}\n`;

/** Front matter with one hook. */
export const hook = (...lines) => `hooks:\n  - ${lines.join("\n    ")}`;

/** Rules in `.opencode/rules` by name, from their front matter. The text of each is `[[name]]`. */
export const ownRules = (rules) =>
  Object.fromEntries(
    Object.entries(rules).map(([name, frontMatter]) => [
      `.opencode/rules/${name}.md`,
      rule(frontMatter, `[[${name}]]`),
    ]),
  );
