import { setTimeout as sleep } from "node:timers/promises";

/** Polls until `probe` gives something truthy. The deadline only turns a hang into a failure. */
export async function until(expectation, probe, deadline = Date.now() + 60_000) {
  while (Date.now() < deadline) {
    const found = await probe();
    if (found) return found;
    await sleep(50);
  }
  throw new Error(`gave up waiting until ${expectation}`);
}
