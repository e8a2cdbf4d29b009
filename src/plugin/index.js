// The server plugin: wires the features together.
import { fileURLToPath } from "node:url";
import { findProjectRoot, ruleDirectories } from "./config/locations.js";
import { parseOptions, resolveRuleDirectories } from "./config/options.js";
import { setUpDelivery } from "./delivery/index.js";
import { Sessions } from "./delivery/sessions.js";
import { setUpInspection } from "./inspect/index.js";
import { instructionSource } from "./instructions/index.js";
import { setUpMemory } from "./memory/index.js";
import { listUndelivered, ruleSource } from "./rules/index.js";
import { setUpStatus } from "./status/index.js";
import { PLUGIN_ID } from "./support/host.js";
import { failure, ProblemLog } from "./support/problems.js";

/** @import { Subject } from "./inspect/inspector.js" */

/** @type {import("@opencode/plugin").Plugin.Plugin} */
export default {
  id: PLUGIN_ID,
  async setup(host) {
    const { location } = host;
    const { options, problems } = parseOptions(host.options);
    const projectRoot = findProjectRoot(location, fileURLToPath(new URL(".", import.meta.url)));
    const additional = resolveRuleDirectories(options.additionalRuleDirectories, projectRoot);
    const directories = ruleDirectories(projectRoot, additional.directories);
    const log = new ProblemLog();
    const { report } = log;

    const base = projectRoot ?? location.directory;
    const rules = { host, directories, projectRoot, base, allowsCommands: options.allowRuleCommands, report };
    const sources = [ruleSource(rules), instructionSource(location, options.autoDiscovery, report)];
    const sessions = new Sessions(host, sources, report);
    /** @type {Subject} */
    const subject = {
      sessions,
      directory: location.directory,
      projectRoot,
      directories,
      listUndelivered: (more) => listUndelivered(rules, more),
      problems: () => [...problems, ...additional.problems, ...log.list()],
    };

    // A feature that cannot start leaves the others running.
    const failed = (/** @type {string} */ feature) => (/** @type {unknown} */ error) =>
      void report(failure(feature, error));
    await setUpStatus(host).catch(failed("the status tool"));
    const stopMemory = await setUpMemory(host, options.memory, report).catch(failed("memory"));
    const announce = await setUpInspection(host, subject, report).catch(failed("inspection"));
    const settings = { rulesBeforeWrite: options.rulesBeforeWrite, report, onChange: announce ?? (() => {}) };
    const stopDelivery = await setUpDelivery(host, sessions, settings).catch(failed("delivery"));
    return () => {
      stopMemory?.();
      stopDelivery?.();
    };
  },
};
