// Runs the `run` command of a hook.
import process from "node:process";
import { clearTimeout, setTimeout } from "node:timers";

const TIME_LIMIT_SECONDS = 30;

/**
 * Rejects if it fails or is stopped. `input` goes to standard input, so that tool arguments never meet the shell.
 * @type {(command: string, directory: string, input: string, seconds?: number) => Promise<void>}
 */
export async function runCommand(command, directory, input, seconds = TIME_LIMIT_SECONDS) {
  // It is slow to load, and few projects need it.
  const { spawn } = await import("node:child_process");
  return new Promise((resolve, reject) => {
    // In a process group of its own, what it started can be stopped with it.
    const detached = process.platform !== "win32";
    const child = spawn(command, { shell: true, cwd: directory, detached, stdio: ["pipe", "ignore", "ignore"] });
    const timer = setTimeout(() => {
      reject(new Error(`it was stopped after ${seconds} s`));
      try {
        if (child.pid) process.kill(detached ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It ended just now.
      }
    }, seconds * 1000);
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(error);
    });
    child.on("exit", (status, signal) => {
      clearTimeout(timer);
      if (status === 0) resolve();
      else reject(new Error(`it ended with ${signal ?? `status ${status}`}`));
    });
    // A command need not read its input.
    child.stdin.on("error", () => {}).end(input);
  });
}
