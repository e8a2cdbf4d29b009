// Decides which hooks a tool call fires.
import { messageOf, problem } from "../support/problems.js";
import { runCommand } from "./command.js";
import { namesTool } from "./setting.js";

/** @import { Call, Firing } from "../delivery/source.js" */
/** @import { Problem } from "../support/problems.js" */
/** @import { Hook } from "./format/hooks.js" */
/** @import { RulesContext } from "./index.js" */
/** @import { Rule } from "./entry.js" */

/**
 * @param {Rule[]} rules
 * @param {Call} call
 * @param {RulesContext} context
 * @returns {(Omit<Firing, "item"> & {rule: Rule, reason: string})[]}
 */
export function fireHooks(rules, call, { allowsCommands, base, report }) {
  const type = call.phase === "before" ? "PreToolUse" : "PostToolUse";
  /** @type {string | undefined} */
  let json;
  const firings = [];
  for (const rule of rules) {
    const spent = { steps: 0 };
    for (const hook of rule.hooks) {
      if (hook.type !== type || !(hook.tool === "*" || namesTool(hook.tool, call.tool))) continue;
      json ??= JSON.stringify(call.input ?? {});
      try {
        if (!hook.matches(json, spent)) continue;
      } catch (error) {
        report(hookProblem(rule, hook, `a hook did not fire: ${messageOf(error)}`, "simplify its `match`"));
        continue;
      }
      const run = async () => {
        if (!hook.run || !allowsCommands) return;
        await runCommand(hook.run, base, JSON.stringify({ tool: call.tool, input: call.input })).catch((error) =>
          report(hookProblem(rule, hook, `a hook's command failed: ${messageOf(error)}`, "try the command by hand")),
        );
      };
      firings.push({ rule, reason: `a ${type} hook fired on ${call.tool}`, blocks: hook.block, run });
    }
  }
  return firings;
}

/**
 * @param {Rule[]} rules
 * @returns {Problem[]} one for each hook whose command needs `allowRuleCommands`
 */
export function commandsNotAllowed(rules) {
  const fix = "if you trust the rule, run `opencode-toolkit update --allow-rule-commands`";
  return rules.flatMap((rule) =>
    rule.hooks
      .filter(({ run }) => run)
      .map((hook) => hookProblem(rule, hook, "a hook's command is not run: `allowRuleCommands` is off", fix)),
  );
}

/**
 * @param {Rule} rule
 * @param {Hook} hook
 * @param {string} message
 * @param {string} fix
 * @returns {Problem}
 */
function hookProblem(rule, hook, message, fix) {
  return problem("rule", message, fix, rule.file.path, hook.line);
}
