// Dependencies between the plugin's folders point one way, and the inner three do no I/O.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const PLUGIN = fileURLToPath(new URL("../../src/plugin", import.meta.url));

/** What each folder may import beside itself, by prefix. */
const ALLOWED = {
  rules: [],
  guards: ["rules/", "node:path"],
  delivery: ["rules/", "node:buffer"],
  project: ["rules/", "guards/", "options.json", "package.json", "node:"],
  definitions: ["rules/", "guards/", "project/", "node:"],
  opencode: ["rules/", "guards/", "delivery/", "project/", "definitions/", "node:"],
  tools: ["project/", "opencode/", "node:"],
  inspect: ["rules/", "guards/", "delivery/", "project/", "definitions/", "opencode/", "options.json", "node:"],
  sidebar: ["inspect/definition.js", "inspect/printable.js", "project/options.js", "node:", "solid-js", "@opentui/"],
};

const modules = readdirSync(PLUGIN, { recursive: true }).filter((path) => path.endsWith(".js"));

function importsOf(module) {
  const source = readFileSync(join(PLUGIN, module), "utf8");
  return [...source.matchAll(/^(?:import|export) (?:[^;"]* from )?"([^"]+)"/gm)].map(([, name]) =>
    name.startsWith(".") ? relative(PLUGIN, join(PLUGIN, dirname(module), name)) : name,
  );
}

test("each folder imports only what lies further in", () => {
  const inFolders = modules.filter((module) => dirname(module) !== ".");
  const strays = inFolders.flatMap((module) => {
    const [folder] = module.split("/");
    const allowed = [`${folder}/`, ...ALLOWED[folder]];
    return importsOf(module)
      .filter((name) => !allowed.some((prefix) => name.startsWith(prefix)))
      .map((name) => `${module} imports ${name}`);
  });
  assert.deepEqual(strays, []);
});

test("no module imports itself through others", () => {
  const cleared = new Set();
  const visit = (module, trail) => {
    assert.ok(!trail.includes(module), [...trail, module].join(" > "));
    if (cleared.has(module) || !modules.includes(module)) return;
    for (const name of importsOf(module)) visit(name, [...trail, module]);
    cleared.add(module);
  };
  for (const module of modules) visit(module, []);
  assert.ok(importsOf("index.js").includes("opencode/hooks.js"));
});
