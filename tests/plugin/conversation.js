// Plays OpenCode's side of a session against a FakeHost.

export class Conversation {
  constructor(host, sessionID = "ses_1") {
    this.host = host;
    this.sessionID = sessionID;
    this.history = host.history(sessionID);
  }

  #fire(hook, event) {
    return this.host.hooks.get(hook)(Object.assign(event, { sessionID: this.sessionID }));
  }

  async prompt(text) {
    if (this.history.length > 0) this.history.push({ id: `msg_idle_${this.history.length}`, type: "idle" });
    const event = { messageID: `msg_prompt_${this.history.length}`, prompt: { text }, delivery: "steer" };
    await this.#fire("prompt", event);
    this.history.push({ id: event.messageID, type: "user", text, metadata: event.metadata });
  }

  write(...paths) {
    return this.step(...paths.map((path) => ({ tool: "write", input: { path, content: "" } })));
  }

  /** One step of the model, whose calls succeed. */
  async step(...calls) {
    const step = { id: `msg_step_${this.history.length}`, type: "assistant", content: [] };
    this.history.push(step);
    for (const { tool, input } of calls) {
      const call = { messageID: step.id, tool, input };
      await this.#fire("execute.before", call);
      await this.#fire("execute.after", { ...call, status: "completed", result: { content: [] } });
      step.content.push({
        type: "tool",
        name: tool,
        state: { status: "completed", input, content: [] },
      });
    }
  }

  messages() {
    return this.history
      .filter(({ type }) => type !== "idle")
      .map(({ id, type, text = "" }) => ({
        id,
        role: type === "assistant" ? "assistant" : "user",
        content: [{ type: "text", text }],
      }));
  }

  async request(messages = this.messages()) {
    const event = { agent: "build", model: { providerID: "mock", id: "m" }, system: [], tools: {}, messages };
    await this.#fire("context", event);
    return event.messages;
  }

  /** The `[[name]]` markers in the next request. */
  async markers(messages) {
    return JSON.stringify(await this.request(messages)).match(/(?<=\[\[)\w+(?=\]\])/g) ?? [];
  }
}
