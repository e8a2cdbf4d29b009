import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { join } from "node:path";
import { writeFiles } from "../../support/files.js";
import { Session } from "./session.js";

export class Project {
  constructor(host, directory) {
    this.host = host;
    this.directory = directory;
  }

  /** `git` is "commit", "init" (no commit yet) or false. `config` joins `options` in `opencode.json`. */
  static async create(host, { files = {}, options, config, git = "commit", install = true } = {}) {
    const project = new Project(host, host.newDirectory());
    project.write(files);
    if (options || config) project.configure(options, config);
    if (git) project.git("init", "--initial-branch=main");
    if (install) await project.succeed("install");
    if (git === "commit") project.commit();
    return project;
  }

  path(...names) {
    return join(this.directory, ...names);
  }

  /** The same project as seen from another directory: a subdirectory, a worktree or a clone. */
  at(directory) {
    return new Project(this.host, directory);
  }

  write(files) {
    writeFiles(this.directory, files);
  }

  configure(options = {}, config = {}) {
    this.write({ "opencode.json": { ...config, plugins: [{ package: "./.opencode/toolkit", options }] } });
  }

  git(...args) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    return execFileSync("git", [...identity, ...args], {
      cwd: this.directory,
      env: this.host.env,
      stdio: "pipe",
    }).toString();
  }

  commit() {
    this.git("add", "--all");
    this.git("commit", "--allow-empty", "--message=test");
  }

  /** Runs our binary here, with real OpenCode on its PATH. Gives `{status, stdout, stderr}`. */
  toolkit(...args) {
    return new Promise((resolve) => {
      execFile(this.host.toolkit, args, { cwd: this.directory, env: this.host.env }, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      );
    });
  }

  async succeed(...args) {
    const result = await this.toolkit(...args);
    assert.equal(result.status, 0, result.stderr);
    return result;
  }

  /** `settings` are those of OpenCode's session API, such as `agent`, and `model` as a bare id. */
  async session({ model, ...settings } = {}) {
    const { data } = await this.host.api("POST", "/session", {
      title: "test",
      location: { directory: this.directory },
      ...(model && { model: { providerID: "mock", id: model } }),
      ...settings,
    });
    return new Session(this.host, data.id);
  }

  /** What OpenCode lists here: `kind` is "command", "agent", "skill" or "mcp". It is complete only after a prompt. */
  async list(kind) {
    return (await this.host.api("GET", `/${kind}`, undefined, this.directory)).data;
  }

  /** Calls the plugin's RPC. */
  async rpc(method, input = {}) {
    return (await this.host.api("POST", `/rpc/toolkit/${method}`, { input }, this.directory)).output;
  }
}
