// What rules look for in a prompt.

const WORD_CHARACTER = /[\p{L}\p{N}\p{M}_]/u;
const UNSPACED_SCRIPT =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmer}\p{scx=Myanmar}]/u;

export class Prompt {
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = fold(text);
  }

  /**
   * @param {string} keyword
   * @returns {boolean}
   */
  hasKeyword(keyword) {
    const wanted = fold(keyword.trim());
    return this.#occurs(wanted, (index) => !continuesWord(wanted[0]) || !continuesWord(this.#text[index - 1]));
  }

  /**
   * @param {string} command with its slash
   * @returns {boolean}
   */
  startsWithCommand(command) {
    const [text, wanted] = [this.#text.trimStart(), fold(command)];
    return text.startsWith(wanted) && !text[wanted.length]?.trim();
  }

  /**
   * `@api` and `@api.md` name the rule `api`; `@api-v2`, `@api/client` and `me@api` do not.
   * @param {string} name
   * @returns {boolean}
   */
  mentions(name) {
    const wanted = `@${fold(name)}`;
    return this.#occurs(wanted, (index) => {
      const end = index + wanted.length;
      const after = this.#text.slice(end, end + 20).replace(/^(?:\.instructions)?(?:\.mdc?)?[-./]?/, "");
      return !continuesWord(this.#text[index - 1]) && !continuesWord(after[0]);
    });
  }

  /**
   * @param {string} wanted
   * @param {(index: number) => boolean} accepts
   * @returns {boolean}
   */
  #occurs(wanted, accepts) {
    for (let index = this.#text.indexOf(wanted); index !== -1; index = this.#text.indexOf(wanted, index + 1)) {
      if (accepts(index)) return true;
    }
    return false;
  }
}

/**
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  return text.normalize("NFC").toLowerCase().replaceAll("ς", "σ");
}

/**
 * In scripts that are written without spaces, a word may start anywhere.
 * @param {string} [character]
 * @returns {boolean}
 */
function continuesWord(character = "") {
  return WORD_CHARACTER.test(character) && !UNSPACED_SCRIPT.test(character);
}
