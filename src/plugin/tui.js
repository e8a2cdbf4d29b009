// The TUI plugin: puts what the agent has received in the session sidebar.

import { PLUGIN_ID } from "./opencode/host.js";
import { parseOptions } from "./project/options.js";
import { followSession } from "./sidebar/feed.js";
import { sidebarView } from "./sidebar/view.js";

/** @type {import("@opencode/plugin/tui").Plugin.Definition} */
export default {
  id: PLUGIN_ID,
  setup(tui) {
    const parsed = parseOptions(tui.options);
    return tui.ui.slot({
      append: "sidebar.content",
      render: (slot) =>
        sidebarView(
          tui,
          followSession(tui, () => slot.sessionID, parsed),
        ),
    });
  },
};
