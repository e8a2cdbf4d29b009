// OpenCode loads this where a config names the npm package as a plugin. It does nothing, under an id of its own:
// with the real plugin's id it would keep the local copy from loading, and without it OpenCode reports a failure.
export default { id: "opencode-toolkit-launcher", setup() {} };
