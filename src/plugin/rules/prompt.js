// Finds keywords, commands and mentions of rules in a prompt.

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;
const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}]/u;

export class Prompt {
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = fold(text);
  }

  /** @type {(keyword: string) => boolean} */
  hasKeyword(keyword) {
    const wanted = fold(keyword.trim());
    return this.#occurs(wanted, (index) => !continuesWord(wanted[0]) || !continuesWord(this.#text[index - 1]));
  }

  /** @type {(commandWithSlash: string) => boolean} */
  startsWithCommand(command) {
    const [text, wanted] = [this.#text.trimStart(), fold(command)];
    return text.startsWith(wanted) && !text[wanted.length]?.trim();
  }

  /**
   * `@api` and `@api.md` name the rule `api`; `@api-v2`, `@api/client` and `me@api` do not.
   * @type {(mention: string) => boolean}
   */
  mentions(mention) {
    const wanted = fold(mention);
    return this.#occurs(wanted, (index) => {
      const end = index + wanted.length;
      const after = this.#text.slice(end, end + 20).replace(/^(?:\.instructions)?(?:\.mdc?|\.txt)?[-./]?/, "");
      return !continuesWord(this.#text[index - 1]) && !continuesWord(after[0]);
    });
  }

  /** @type {(wanted: string, accepts: (index: number) => boolean) => boolean} */
  #occurs(wanted, accepts) {
    for (let index = this.#text.indexOf(wanted); index !== -1; index = this.#text.indexOf(wanted, index + 1)) {
      if (accepts(index)) return true;
    }
    return false;
  }
}

/** @type {(text: string) => string} */
function fold(text) {
  return text.normalize("NFC").toLowerCase().replaceAll("ς", "σ");
}

/**
 * In scripts that are written without spaces, a word may start anywhere.
 * @type {(character?: string) => boolean}
 */
function continuesWord(character = "") {
  return WORD_CHARACTER.test(character) && !UNSPACED_SCRIPT.test(character);
}
