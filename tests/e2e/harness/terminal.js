// OpenCode's real TUI in a pseudo-terminal, read through a terminal emulator.
import { spawn } from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { until } from "./until.js";

const SIZE = { cols: 160, rows: 60 };
const SIDEBAR_COLUMN = SIZE.cols - 42;

export class Terminal {
  /** Every byte that the TUI wrote. */
  output = "";
  #screen = new xterm.Terminal({ ...SIZE, allowProposedApi: true });

  /** Opens the session. The TUI closes with the host. */
  static async open(project, session) {
    const { host } = session;
    const terminal = new Terminal();
    const env = { ...host.env, TERM: "xterm-256color", LANG: "C.UTF-8" };
    terminal.pty = spawn(host.binary, ["--server", await host.url(), "--session", session.id], {
      ...SIZE,
      cwd: project.directory,
      env,
    });
    terminal.pty.onData((data) => {
      terminal.output += data;
      terminal.#screen.write(data);
    });
    terminal.#screen.onData((answer) => terminal.pty.write(answer));
    const exited = new Promise((resolve) => terminal.pty.onExit(resolve));
    host.cleanUps.push(() => {
      terminal.pty.kill("SIGKILL");
      return exited;
    });
    return terminal;
  }

  lines(fromColumn = 0) {
    const { active } = this.#screen.buffer;
    return Array.from({ length: SIZE.rows }, (_, row) =>
      active.getLine(row).translateToString(true, fromColumn).trim(),
    );
  }

  get sidebar() {
    return this.lines(SIDEBAR_COLUMN).join("\n");
  }

  /** Waits until the sidebar matches. */
  async shows(pattern) {
    await until(`the sidebar shows ${pattern}`, () => pattern.test(this.sidebar)).catch((error) => {
      throw new Error(`${error.message}\n${this.lines().join("\n")}`);
    });
  }

  /** Clicks the sidebar row that holds this text. */
  click(text) {
    const row = this.lines(SIDEBAR_COLUMN).findIndex((line) => line.includes(text));
    const place = `\x1b[<0;${SIDEBAR_COLUMN + 6};${row + 1}`;
    this.pty.write(`${place}M${place}m`);
  }

  type(keys) {
    this.pty.write(keys);
  }
}
