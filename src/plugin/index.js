export default { id: "opencode-toolkit", setup() {} };
