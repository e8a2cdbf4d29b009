// The server plugin: wires the features together.
import { setUpStatus } from "./status/index.js";
import { PLUGIN_ID } from "./support/host.js";

/** @type {import("@opencode/plugin").Plugin.Plugin} */
export default {
  id: PLUGIN_ID,
  async setup(host) {
    await setUpStatus(host);
  },
};
