// One measurement of the plugin, in a process of its own: `workloads.js NAME PROJECT [NUMBER...]`.
// OpenCode's side is a stand-in that costs next to nothing, so the time is the plugin's.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Conversation } from "../tests/plugin/conversation.js";
import { FakeHost } from "../tests/plugin/fake-host.js";
import { median, time } from "./measure.js";
import { globsOf, touchedPaths } from "./rule-set.js";

const [name, project, ...numbers] = process.argv.slice(2);
const PATHS = touchedPaths(200);

const importPlugin = async () => (await import("../src/plugin/index.js")).default;

/**
 * @param {object} [options]
 * @returns {Promise<FakeHost>}
 */
async function startPlugin(options) {
  const host = new FakeHost(project, { options });
  await (await importPlugin()).setup(host);
  return host;
}

/**
 * @param {number} times
 * @param {() => Promise<number>} sample
 * @returns {Promise<number>}
 */
async function medianOf(times, sample) {
  const samples = [];
  while (samples.length < times) samples.push(await sample());
  return median(samples);
}

/** @returns {void} */
function readRules() {
  for (const entry of readdirSync(join(project, ".opencode/rules"), { recursive: true })) {
    if (entry.endsWith(".md")) readFileSync(join(project, ".opencode/rules", entry), "utf8");
  }
}

/**
 * Rules load when the first session begins, so the start runs up to its first request.
 * @returns {Promise<Conversation>}
 */
async function start() {
  const conversation = new Conversation(await startPlugin());
  await conversation.prompt("Go.");
  await conversation.request();
  return conversation;
}

/** @type {Record<string, (...numbers: number[]) => Promise<unknown>>} */
const workloads = {
  coldRead: () => time(readRules),
  async coldStart() {
    let conversation;
    const importing = await time(importPlugin);
    const starting = await time(async () => (conversation = await start()));
    return { importing, starting, firstTouch: await time(() => conversation.write(PATHS[0])) };
  },
  warmRead: () => medianOf(11, () => time(readRules)),
  warmStart: () => medianOf(11, () => time(start)),

  async picomatch(rules) {
    const { default: picomatch } = await import("picomatch");
    const matchers = Array.from({ length: rules }, (_, n) => {
      const ignore = globsOf(n)
        .filter((glob) => glob[0] === "!")
        .map((glob) => glob.slice(1));
      const globs = globsOf(n)
        .filter((glob) => glob[0] !== "!")
        .map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
      return picomatch(globs, { dot: true, ignore });
    });
    return medianOf(5, () => time(() => matchers.filter((matches) => PATHS.some((path) => matches(path)))));
  },

  /** The hooks around one more write and the request after it, in a session that has touched 200 paths. */
  async request(historyLength) {
    const conversation = await start();
    await conversation.write(...PATHS);
    while (conversation.history.length < historyLength) await conversation.write();
    await conversation.request();
    let turn = 0;
    return medianOf(101, async () => {
      const step = await time(() => conversation.write(PATHS[turn++ % PATHS.length]));
      const messages = conversation.messages();
      const request = await time(() => conversation.request(messages));
      return step + request;
    });
  },

  /** A new session's first step touches all 200 paths in one patch. Only rules are matched. */
  async allPaths() {
    const host = await startPlugin({ autoDiscovery: { enabled: false } });
    const patchText = PATHS.map((path) => `*** Add File: ${path}\n+text`).join("\n");
    return medianOf(21, async () => {
      const conversation = new Conversation(host, `ses_${host.histories.size}`);
      await conversation.prompt("Go.");
      return time(() => conversation.step({ tool: "patch", input: { patchText } }).then(() => conversation.request()));
    });
  },

  async memory(sessions) {
    const host = await startPlugin();
    const heaps = [];
    for (let n = 1; n <= sessions; n++) {
      const conversation = new Conversation(host, `ses_${n}`);
      await conversation.prompt("Go.");
      await conversation.write(...PATHS.slice(0, 20));
      await conversation.request();
      // OpenCode keeps these in its database.
      host.histories.clear();
      host.storage.records.clear();
      if (n !== sessions / 10 && n !== sessions) continue;
      globalThis.gc();
      heaps.push(process.memoryUsage().heapUsed);
    }
    return heaps;
  },
};

console.log(JSON.stringify(await workloads[name](...numbers.map(Number))));
