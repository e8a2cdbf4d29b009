// A stand-in for OpenCode's plugin context, for unit tests only.

export class FakeStorage {
  records = new Map();
  operations = 0;

  async get(key) {
    this.operations++;
    return structuredClone(this.records.get(key));
  }

  async set(key, value) {
    this.operations++;
    this.records.set(key, JSON.parse(JSON.stringify(value)));
  }

  async remove(key) {
    this.operations++;
    this.records.delete(key);
  }

  async scan({ prefix, after = "", limit = 100 }) {
    const keys = [...this.records.keys()].filter((key) => key.startsWith(prefix) && key > after).sort();
    const entries = keys.slice(0, limit).map((key) => ({ key, value: this.records.get(key) }));
    this.operations += entries.length + 1;
    return keys.length > limit ? { entries, next: entries.at(-1).key } : { entries };
  }
}

export class FakeHost {
  changes = [];
  branch = "main";
  window = 200_000;
  permissions = [{ action: "*", resource: "*", effect: "allow" }];
  /** What `session.get` adds for a session, such as `fork`. */
  details = new Map();
  tools = new Map();
  hooks = new Map();
  histories = new Map();

  constructor(directory, { options = {}, storage = new FakeStorage() } = {}) {
    this.location = { directory, project: { id: "project", directory, canonical: directory } };
    this.options = options;
    this.storage = storage;
  }

  vcs = {
    get: async () => ({ data: { provider: "git", branch: { current: this.branch } } }),
    status: async () => ({ data: this.changes }),
    reload: async () => {},
  };

  tool = {
    transform: async (edit) => edit({ namespace() {}, add: (tool) => this.tools.set(tool.name, tool) }),
    list: async () => ["read", "write", "shell"].map((id) => ({ id, options: { codemode: false } })),
    hook: async (name, callback) => this.#addHook(name, callback),
  };

  session = {
    get: async ({ sessionID }) => ({
      id: sessionID,
      projectID: "project",
      location: this.location,
      ...this.details.get(sessionID),
    }),
    context: async ({ sessionID }) => this.history(sessionID),
    hook: async (name, callback) => this.#addHook(name, callback),
  };

  permission = { hook: async (name, callback) => this.#addHook(name, callback) };

  agent = {
    list: async () => ({ data: [{ id: "build" }] }),
    get: async () => ({ data: { permissions: this.permissions } }),
  };
  model = { list: async () => ({ data: [{ providerID: "mock", id: "m", limit: { context: this.window } }] }) };
  mcp = { list: async () => ({ data: [] }) };
  event = { async *subscribe() {} };
  rpc = {
    register: async (_definition, handlers) => {
      this.handlers = handlers;
      return { events: { async emit() {} } };
    },
  };

  /** As in OpenCode, the callbacks of one hook run in the order in which they were added. */
  #addHook(name, callback) {
    const earlier = this.hooks.get(name);
    this.hooks.set(name, async (event) => {
      await earlier?.(event);
      await callback(event);
    });
  }

  history(sessionID) {
    if (!this.histories.has(sessionID)) this.histories.set(sessionID, []);
    return this.histories.get(sessionID);
  }

  async call(name, input = {}, sessionID = "ses_1") {
    return (await this.tools.get(name).execute(input, { sessionID })).output;
  }
}
