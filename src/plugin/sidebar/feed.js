// Keeps the server's inspection of the current session up to date.
import { createEffect, createMemo, createSignal, onCleanup } from "solid-js";
import { DEFINITION } from "../inspect/definition.js";
import { isObject } from "../project/options.js";

/** @import { Plugin } from "@opencode/plugin/tui" */
/** @import { parseOptions } from "../project/options.js" */
/** @import { Inspection } from "../inspect/definition.js" */
/** @import { Feed } from "./rows.js" */

const RETRY_MILLISECONDS = 3000;

/**
 * @param {Plugin.Context} tui
 * @param {() => string} currentSession
 * @param {ReturnType<typeof parseOptions>} cli the options from `cli.json`
 * @returns {() => Feed}
 */
export function followSession(tui, currentSession, cli) {
  const rpc = tui.client.rpc(DEFINITION);
  const [feed, setFeed] = createSignal(/** @type {Feed} */ ({ state: "loading" }));
  const currentDirectory = createMemo(() => tui.data.session.get(currentSession())?.location.directory);

  createEffect(() => {
    const [sessionID, directory] = [currentSession(), currentDirectory()];
    setFeed({ state: "loading" });
    if (!directory) return;

    // Answers can overtake each other, and outlive the session that they were for.
    let latest = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let retry;
    const refresh = async () => {
      const attempt = ++latest;
      clearTimeout(retry);
      try {
        const query = { sessionID, additionalRuleDirectories: cli.options.additionalRuleDirectories };
        const inspection = /** @type {Inspection} */ (await rpc.inspect(query, { location: { directory } }));
        if (attempt !== latest) return;
        setFeed({ state: "ready", inspection: { ...inspection, problems: [...cli.problems, ...inspection.problems] } });
      } catch (error) {
        if (attempt !== latest) return;
        setFeed({ state: "error", message: String(isObject(error) ? error.message : error) });
        retry = setTimeout(refresh, RETRY_MILLISECONDS);
      }
    };

    const subscriptions = [
      rpc.events.on("changed", ({ data }) => (data.sessionID === sessionID ? refresh() : undefined)),
      tui.data.on("plugin.updated", refresh),
      tui.data.on("server.connected", refresh),
    ];
    refresh();
    onCleanup(() => {
      latest++;
      clearTimeout(retry);
      for (const unsubscribe of subscriptions) unsubscribe();
    });
  });
  return feed;
}
