import assert from "node:assert/strict";
import { execute } from "./steps.js";
import { until } from "./until.js";

export class Session {
  constructor(host, id) {
    this.host = host;
    this.id = id;
  }

  api(method, path, body) {
    return this.host.api(method, `/session/${this.id}${path}`, body);
  }

  /** Everything but titles that the provider received for this session and its subagents. */
  get requests() {
    return this.host.provider.requests.filter(
      ({ kind, sessionID, parentID }) => kind !== "title" && (sessionID === this.id || parentID === this.id),
    );
  }

  /** Posts to `path`, lets the model take `steps`, and gives the requests that followed. */
  async turn(path, body, steps = []) {
    const before = this.requests.length;
    this.host.provider.script(this.id, steps);
    await this.api("POST", path, body);
    await this.host.api("POST", `/experimental/session/${this.id}/wait`);
    const requests = this.requests.slice(before);
    if (requests.length === 0) assert.fail(`nothing reached the provider: ${JSON.stringify(await this.history())}`);
    return requests;
  }

  /** `prompt` is text, or a body for OpenCode's API such as `{text, files}`. */
  prompt(prompt, ...steps) {
    return this.turn("/prompt", typeof prompt === "string" ? { text: prompt } : prompt, steps);
  }

  /** The last request of a turn: all that the model ended up with. */
  async ask(prompt, ...steps) {
    return (await this.prompt(prompt, ...steps)).at(-1);
  }

  /** Like `ask`, for a turn in which OpenCode asks for approval `count` times. It approves, and gives the questions too. */
  async approving(count, prompt, ...steps) {
    const turn = this.ask(prompt, ...steps);
    const questions = [];
    while (questions.length < count) {
      const question = await until("OpenCode asks", async () => (await this.api("GET", "/permission")).data[0]);
      questions.push(question);
      await this.api("POST", `/permission/${question.id}/reply`, { decision: "once" });
    }
    return { request: await turn, questions };
  }

  /** Has the model call one of our tools in Code Mode. Gives its output, or `{error}`. */
  async tool(name, input = {}) {
    const code = `try { return await tools.toolkit.${name}(${JSON.stringify(input)}) }
      catch (error) { return { error: error.message } }`;
    return JSON.parse((await this.ask("Call the tool.", execute(code))).toolResults.at(-1));
  }

  compact() {
    return this.turn("/compact", {});
  }

  async move(directory) {
    await this.api("POST", "/move", { directory });
    await until("it has moved", async () => (await this.api("GET", "")).data.location.directory === directory);
    await this.host.api("POST", `/experimental/session/${this.id}/wait`);
  }

  async history() {
    return (await this.api("GET", "/context")).data;
  }

  /** Undoes the prompt with this text and all after it. The TUI commits that before it prompts; the API need not. */
  async revert(text, { commits = false } = {}) {
    await this.api("POST", "/revert/stage", { messageID: await this.#promptID(text), files: false });
    if (commits) await this.api("POST", "/revert/commit");
  }

  /** Forks the whole session, or what precedes the prompt with this text. */
  async fork(text) {
    const { data } = await this.api("POST", "/fork", text ? { before: await this.#promptID(text) } : {});
    return new Session(this.host, data.id);
  }

  async #promptID(text) {
    const { data } = await this.api("GET", "/message?limit=200");
    return data.find((message) => message.type === "user" && message.text === text).id;
  }
}
