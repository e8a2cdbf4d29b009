// The server plugin: wires the features together.
import { parseOptions } from "./config/options.js";
import { setUpMemory } from "./memory/index.js";
import { setUpStatus } from "./status/index.js";
import { PLUGIN_ID } from "./support/host.js";
import { ProblemLog } from "./support/problems.js";

/** @type {import("@opencode/plugin").Plugin.Plugin} */
export default {
  id: PLUGIN_ID,
  async setup(host) {
    const { options } = parseOptions(host.options);
    await setUpStatus(host);
    return setUpMemory(host, options.memory, new ProblemLog().report);
  },
};
