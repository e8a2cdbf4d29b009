// The four memory tools, as the model sees them.
import { BOOLEAN, INTEGER, NULLABLE_STRING, objectSchema, STRING } from "../support/host.js";
import { MAX_KEY_CHARACTERS, MAX_VALUE_BYTES } from "./store.js";

/** @import { Tool } from "../support/host.js" */
/** @import { Entry } from "./records.js" */
/** @import { MemoryStore } from "./store.js" */

const DEFAULT_PAGE = 100;
const MAX_PAGE = 1000;

const scope = { type: "string", enum: ["session", "project"], description: 'Defaults to "session"' };
const ENTRY_FACTS = { key: STRING, writtenAt: STRING, expiresAt: STRING };

/**
 * @param {MemoryStore} store
 * @param {(sessionID: string, scope: unknown) => Promise<string>} openScope
 * @returns {Tool[]}
 */
export function memoryTools(store, openScope) {
  /** @type {(operation: (prefix: string, input: any) => Promise<object>) => Tool["execute"]} */
  const scoped = (operation) => async (input, context) => ({
    output: await operation(await openScope(context.sessionID, input.scope), input),
  });

  return [
    {
      name: "memory_write",
      description: `Remember a value (at most ${MAX_VALUE_BYTES} bytes) under a key (at most ${MAX_KEY_CHARACTERS} characters) until it expires.`,
      input: objectSchema({ key: STRING, value: STRING }, { scope }),
      output: objectSchema(ENTRY_FACTS),
      execute: scoped(async (prefix, { key, value }) => factsOf(await store.write(prefix, key, value))),
    },
    {
      name: "memory_get",
      description: "Get a remembered value.",
      input: objectSchema({ key: STRING }, { scope }),
      output: objectSchema(
        { found: BOOLEAN, key: STRING, value: NULLABLE_STRING },
        { writtenAt: STRING, expiresAt: STRING },
      ),
      execute: scoped(async (prefix, { key }) => {
        const entry = await store.get(prefix, key);
        return entry ? { found: true, value: entry.value, ...factsOf(entry) } : { found: false, key, value: null };
      }),
    },
    {
      name: "memory_list",
      description: "List remembered keys in order. While `next` is not null, pass it as `cursor` for more.",
      input: objectSchema(
        {},
        { scope, prefix: STRING, cursor: STRING, limit: { ...INTEGER, minimum: 1, maximum: MAX_PAGE } },
      ),
      output: objectSchema({ entries: { type: "array", items: objectSchema(ENTRY_FACTS) }, next: NULLABLE_STRING }),
      execute: scoped(async (scopePrefix, { prefix = "", cursor, limit = DEFAULT_PAGE }) => {
        // The mark keeps a cursor from being empty, as a key may be.
        const after = cursor ? cursor.slice(1) : undefined;
        const { entries, more } = await store.list(scopePrefix, { prefix, after, limit });
        return { entries: entries.map(factsOf), next: more ? `>${entries.at(-1)?.key}` : null };
      }),
    },
    {
      name: "memory_delete",
      description: "Forget a remembered value.",
      input: objectSchema({ key: STRING }, { scope }),
      output: objectSchema({ deleted: BOOLEAN }),
      execute: scoped(async (prefix, { key }) => ({ deleted: await store.delete(prefix, key) })),
    },
  ];
}

/**
 * @param {Entry} entry
 * @returns {{key: string, writtenAt: string, expiresAt: string}}
 */
function factsOf({ key, writtenAt, expiresAt }) {
  return { key, writtenAt: new Date(writtenAt).toISOString(), expiresAt: new Date(expiresAt).toISOString() };
}
