// The types that the plugin's folders share. This file is not installed.
import type { Editor } from "./rules/editors.js";
import type { Tool } from "./rules/hook.js";
import type { Rule } from "./rules/parse.js";

export type { Project } from "./project/index.js";
export type Host = import("@opencode/plugin").Plugin.Context;
export type Request = import("@opencode/plugin/promise/session").SessionContext;
export type Message = Request["messages"][number];
export type History = Awaited<ReturnType<Host["session"]["context"]>>;

/** What the features of one running plugin share. */
export interface Server {
  host: Host;
  launch: import("./project/install.js").Launch;
  permissions: import("./opencode/permissions.js").Permissions;
  failures: import("./project/problems.js").Failures;
  sessions: import("./opencode/session-cache.js").SessionCache;
  contexts: import("./opencode/request-context.js").RequestContexts;
  /** Looks at the files as they are now. */
  loadProject: () => import("./project/index.js").Project;
}

/** The values of `options.json`, nested. */
export interface Options {
  editors: string[];
  mcpServers: string[];
  allowEditorHooks: boolean;
  additionalRuleDirectories: string[];
  excludeRules: string[];
  maxRuleTokens: number | null;
  allowRuleCommands: boolean;
  rulesBeforeWrite: boolean;
  autoDiscovery: { enabled: boolean; patterns: string[]; strategy: "up" | "exact" };
  memory: { enabled: boolean; project: boolean; ttlDays: number };
}

export interface Problem {
  kind: "option" | "rule" | "instructions" | "guard" | "definition" | "budget" | "plugin";
  /** A stable name for the cause, such as `file-skipped`. */
  code?: string;
  /** The dotted key of the option that it is about. */
  option?: string;
  /** The text that it is about, such as a misspelt key or a glob. */
  subject?: string;
  path: string | null;
  line: number | null;
  message: string;
  fix: string;
  /** The target of an import or a link, if the problem is that it does not exist. */
  missing?: string;
}

export interface RuleDirectory {
  path: string;
  source: "global" | "project" | "option" | "cli";
}

/** What the model can be sent: a rule, an instruction file, a file that either imports, or an offer. */
export interface Text {
  /** Names it in the ledger, and is the same in every worktree. */
  key: string;
  kind: "rule" | "instructions" | "available-rule";
  path: string;
  realPath: string;
  /** Its place in reading order. */
  order: number;
  /** Empty if only its imports are to be sent. */
  body: string;
  name: string;
  /** What its offer says. */
  description: string;
  /** What an instruction file governs. */
  directory?: string;
  importedBy?: string;
  /** The instruction file whose paragraphs were left out of it. */
  addsTo?: string;
  /** The files that the agent must be allowed to read: those behind its links and imports. */
  requiredReads: string[];
}

export interface LoadedRule extends Rule {
  id: string;
  directory: RuleDirectory;
  displayPath: string;
  packageRoot?: string;
  excluded: boolean;
  text: Text;
}

export interface InstructionFile extends Text {
  directory: string;
  /** Its whole text, which the imports are found in. */
  source: string;
  editor?: Editor;
  excluded: boolean;
}

export interface Touch {
  path: string;
  /** A listing brings nothing, but lets OpenCode add the folder's AGENTS.md. */
  action: "read" | "write" | "list";
  text: () => string;
}

/** Text in a message that is not ours: an AGENTS.md that OpenCode added, or a block that something quotes. */
export interface Copy {
  path?: string;
  body: string;
}

/** A part of a stored message, with its `wording` as the model gets it. */
export interface AddedCopy extends Copy {
  path: string;
  wording: string;
}

/** What is needed of a part of the history that has gone. Paths are as `Project.idOf` gives them. */
export interface Recollection {
  /** The least recent first. */
  texts: { kind: Text["kind"]; path: string; directory?: string; claim?: Claim }[];
  met: [rule: string, condition: string, file?: string][];
  packages: string[];
  passing: string[];
}

/** What a request changed, by the keys of texts. */
export interface Decision {
  placed: string[];
  removed: string[];
  overBudget: string[];
  forgotten: string[];
  /** The rules that apply through the agent, model, tools or branch. */
  passing: string[];
}

/** The events that the history cannot tell. They hold no text, and the ledger keeps them. */
export type Recorded =
  | { type: "hook"; rule: string; phase: string; tool: string }
  | { type: "hold"; path: string; rules: string[] }
  | ({ type: "request" } & Decision)
  | ({ type: "recall" } & Recollection);

export type EventPayload =
  | Recorded
  | { type: "start" }
  | { type: "prompt"; text: string }
  | ({ type: "touch" } & Touch)
  /** A stored message of instruction files. With no copies, it is to be left out. */
  | { type: "added"; copies: AddedCopy[] }
  | { type: "quoted"; copies: Copy[] }
  | { type: "compaction" };

/** `at` is the position of the message at which it happened. */
export type Event = EventPayload & { at: string };

/** `epoch` is the time of the compaction that the history then began with, or 0. */
export type Ledger = (Recorded & { at: string; epoch: number })[];

/** What brought a text, which decides how it fares in the budget. */
export type Claim = "root" | "always" | "other" | "files";

export interface Applied {
  text: Text;
  reason: string;
  claim: Claim;
  /** The clock when it came to apply, and when it last did. */
  since: number;
  latest: number;
  /** It was brought before the latest compaction, and not since. */
  isCarried: boolean;
  isOverBudget: boolean;
}

export interface State {
  at: string;
  /** Counts positions. The parallel calls of one step share a value. */
  clock: number;
  latestTouch: number;
  applied: Map<string, Applied>;
  /** For each rule, the conditions that the latest prompt or some file has met, and by what. */
  met: Map<LoadedRule, Map<string, { by: string; clock: number }>>;
  packages: Set<string>;
  passing: string[];
  /** The folders that were touched or listed. */
  visited: Set<string>;
  /** The folders that were searched for instruction files. */
  searched: Set<string>;
  heldBack: Set<string>;
  /** The position of each text that we send. */
  places: Map<string, string>;
  /** By position. */
  added: Map<string, (AddedCopy & { isExcluded: boolean })[]>;
  quoted: Copy[];
}

/** What can change from one request to the next. */
export interface RequestContext {
  agent?: string;
  models: string[];
  branch?: string;
  tools: Tool[];
  window?: number;
  /** There is no request, so the rules that were passing at the latest one count as passing still. */
  isPast?: boolean;
  canRead: (path: string) => boolean;
  /** What the request has outside the history, as in its system text. */
  supplied: Copy[];
  /** Whether the message at this position is in the request. */
  shows: (position: string) => boolean;
}

export interface Selection {
  /** What we send, by key, in reading order. */
  sent: Map<string, Text>;
  /** All that applies, by key. */
  verdicts: Map<string, { text: Text; reason: string; outcome: "received" | "withheld" | "over-budget" }>;
  /** The copies that OpenCode added, and that the request goes without. */
  dropped: Set<AddedCopy>;
  decision: Decision;
  budget: { tokens: number; used: number };
}
