// Plays OpenCode's side of a session against a FakeHost.

let serial = 0;

export class Conversation {
  agent = "build";

  constructor(host, sessionID = "ses_1") {
    this.host = host;
    this.sessionID = sessionID;
    this.history = host.history(sessionID);
  }

  fire(hook, event) {
    return this.host.hooks.get(hook)(Object.assign(event, { sessionID: this.sessionID, agent: this.agent }));
  }

  /** Now and then two messages share a time, as real ones can. */
  add(type, fields) {
    serial++;
    const created = type === "compaction" ? 1000 * serial + 1 : 1000 * (serial - (serial % 7 === 0));
    this.history.push({ id: `msg_${serial}`, type, time: { created }, ...fields });
    return this.history.at(-1);
  }

  prompt(text) {
    return this.add("user", { text });
  }

  write(...paths) {
    return this.step(paths.map((path) => ({ tool: "write", input: { path, content: "" } })));
  }

  /**
   * One step of the model. Its calls end in the given `order`. One may `fail`, or be `interrupted` after its first hook.
   * Gives the errors.
   */
  async step(calls, order = [...calls.keys()]) {
    const step = this.add("assistant", { content: [] });
    for (const index of order) {
      const { tool, input, fails, interrupted } = calls[index];
      const call = { messageID: step.id, tool, input };
      let error = await this.fire("execute.before", call).catch((refusal) => refusal);
      if (interrupted) error = { message: "interrupted" };
      if (!error) {
        error = fails && { message: "refused" };
        const outcome = error ? { status: "error", error } : { status: "completed", result: { content: [] } };
        await this.fire("execute.after", { ...call, ...outcome });
      }
      const state = error ? { status: "error", input, error } : { status: "completed", input, content: [] };
      step.content[index] = { type: "tool", name: tool, state };
    }
    return step.content.flatMap(({ state }) => state.error?.message ?? []);
  }

  /** Gives the messages that it took. */
  async compact(recent = "") {
    const messages = this.messages();
    const compaction = this.add("compaction", { status: "running", summary: "" });
    await this.request(messages, "compaction");
    const taken = this.history.splice(0, this.history.length - 1);
    Object.assign(compaction, { status: "completed", recent });
    return taken;
  }

  /** The request's messages for the history from this index on. */
  messages(start = 0) {
    return this.history.slice(start).flatMap(({ id, type, text, recent, content = [] }) => {
      if (type === "idle") return [];
      const parts = (text) => [{ type: "text", text }];
      if (type !== "assistant") return { id, role: "user", content: parts(text ?? recent ?? type) };
      const results = content.filter(({ state }) => state).map(({ state }) => state.error?.message ?? "");
      return [
        { id, role: "assistant", content: [] },
        ...results.map((text) => ({ role: "tool", content: parts(text) })),
      ];
    });
  }

  async request(messages = this.messages(), hook = "context", system = []) {
    const event = { model: { providerID: "mock", id: "m" }, system, tools: {}, messages };
    await this.fire(hook, event);
    return event.messages;
  }

  /** The `[[name]]` markers in the next request. */
  async markers(messages) {
    return markersIn(await this.request(messages));
  }
}

export const markersIn = (messages) => JSON.stringify(messages).match(/(?<=\[\[)[\w-]+(?=\]\])/g) ?? [];
