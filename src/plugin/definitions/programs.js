// Describes what a hook or a server would run: its command line without secrets, and the scripts that it names.
import { absolute } from "../project/paths.js";

const HIDDEN = "***";
const WORD = /(?:"[^"]*"|'[^']*'|[^\s;&|<>()])+|[<>]+/g;
const REFERENCE = /\$\{[\w:]+\}|\$\w+/g;
const SECRET_NAME = /key|token|secret|pass|pwd|auth|credential|header|bearer|cookie|dsn|user|\bpat\b/i;
const SECRET_FLAG = /^-[ptkuaH]$/;
/** A long run of letters and digits, a UUID, or a word with the prefix of a well-known kind of key. */
const TOKEN =
  /(?=[a-z]{0,40}\d)[a-z\d]{20,}|[\da-f]{8}-[\da-f-]{27}|\b(?:[spr]k|gh[a-z]|glpat|xox[a-z]|sbp)[-_][\w-]{6,}/gi;
/** A key may have dashes all through it, but it mixes both cases with digits, which the name of a package does not. */
const MIXED_TOKEN = /(?<![\w-])(?=[\w-]*\d)(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{20,}/g;
/** The password in `user/password@host:port` or `user:password@tcp(host)`. An image's digest looks the same. */
const PASSWORD_BEFORE_HOST = /^(["']?\w+[/:])[^/]+(?=@(?!sha256:)[\w.-]*[:/(])/;
const SCRIPT = /\.(?:sh|bash|zsh|py|rb|pl|php|[cm]?[jt]s|ps1|cmd|bat)$/i;

/**
 * Splits a shell line roughly, and keeps the quotes. That is enough to show it and to spot its scripts.
 * @type {(line: string) => string[]}
 */
export const wordsOf = (line) => line.match(WORD) ?? [];

/** @type {(word: string) => string} */
export const unquoted = (word) => word.replace(/["']/g, "");

/** @type {(line: string) => string} */
export function describeLine(line) {
  let previous = "";
  return line.replace(WORD, (word) => {
    // A quoted word may be a command line itself, as after `sh -c`.
    const [, quote, inner] = /^(["'])([^"']*\s[^"']*)\1$/.exec(word) ?? [];
    const shown = inner && !isSecret(word, previous) ? quote + describeLine(inner) + quote : redact(word, previous);
    previous = word;
    return shown;
  });
}

/** @type {(words: string[]) => string} */
export function describeWords(words) {
  const shown = words.map((word, index) => {
    const previous = words[index - 1] ?? "";
    return /\s/.test(word) && !isSecret(word, previous) ? JSON.stringify(describeLine(word)) : redact(word, previous);
  });
  return shown.join(" ");
}

/** @type {(word: string) => boolean} */
const announcesSecret = (word) =>
  SECRET_FLAG.test(word) ||
  /^(?:bearer|basic)$/i.test(word) ||
  (/^-[^=]*$|:["']?$/.test(word) && SECRET_NAME.test(word));

/**
 * A word that holds JSON is hidden whole, since any of its values may be a secret.
 * @type {(word: string, previous: string) => boolean}
 */
const isSecret = (word, previous) => announcesSecret(previous) || /\{\s*\\?"/.test(word);

/**
 * Nothing marks a secret as one, so every value that could be one is hidden. A reference to a variable is no secret.
 * @type {(word: string, previous: string) => string}
 */
function redact(word, previous) {
  if (!unquoted(word).replace(REFERENCE, "")) return word;
  if (isSecret(word, previous)) return HIDDEN;
  const [, name, value] = /^([\w.-]+)=(.+)$/s.exec(word) ?? [];
  if (name) return `${name}=${redact(value, name[0] === "-" ? name : "--secret")}`;
  return word
    .replace(/(\$\{\w+:-)[^}]+/g, `$1${HIDDEN}`)
    .replace(/(:\/\/)\S*@/, `$1${HIDDEN}@`)
    .replace(/(:\/\/[^?#;]*[?#;])[^"']+/, `$1${HIDDEN}`)
    .replace(/(\/(?:services|webhooks?|hooks|s)\/)[^"']+/, (path, start) =>
      word.includes("://") ? start + HIDDEN : path,
    )
    .replace(PASSWORD_BEFORE_HOST, `$1${HIDDEN}`)
    .replace(/^-p.*[^a-z].*/, `-p${HIDDEN}`)
    .replace(MIXED_TOKEN, HIDDEN)
    .replace(TOKEN, HIDDEN);
}

/**
 * The absolute paths of the scripts among a command's words. `variables` are those whose values are known.
 * @type {(words: string[], root: string, variables: Map<string, string>) => string[]}
 */
export function scriptsOf(words, root, variables) {
  const scripts = words.flatMap((word, index) => {
    const written = unquoted(word);
    const isProgram = index === 0 && /^(?:\.|~\/|\$)/.test(written);
    if (!written.includes("/") || !(isProgram || SCRIPT.test(written)) || /^[<>]/.test(words[index - 1] ?? ""))
      return [];
    const path = written.replace(/^\$\{?(\w+)\}?/, (whole, name) => variables.get(name) ?? whole);
    const rest = written.replace(/^\$\{?\w+\}?/, "");
    return /^[-@$]/.test(path) || /[$*?=]|:\/\//.test(rest) ? [] : [absolute(root, path)];
  });
  return [...new Set(scripts)];
}
