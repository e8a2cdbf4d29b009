// Connects delivery to OpenCode's hooks and events.
import { followEvents } from "./host.js";
import { afterCall, beforeCall } from "./tool-calls.js";

/** @import { Request, Server } from "../types.js" */
/** @import { HostEvent } from "./host.js" */

/** @type {(server: Server, onChange: (sessionID: string) => void, signal: AbortSignal) => Promise<void>} */
export async function setUpDelivery(server, onChange, signal) {
  const { host, failures, sessions } = server;
  for (const name of /** @type {const} */ (["context", "generate", "compaction"])) {
    await host.session.hook(name, async (request) => {
      await failures.attempt("delivery", () => deliver(server, request, name));
      onChange(request.sessionID);
    });
  }
  await host.tool.hook("execute.before", async (call) => {
    const refusal = await failures.attempt("checking a call", () => beforeCall(server, call));
    if (refusal) throw new Error(refusal);
  });
  await host.tool.hook("execute.after", (call) => failures.attempt("following a call", () => afterCall(server, call)));

  void sessions.sweep(signal);
  void followEvents(host, signal, (event) => onEvent(server, event, onChange));
}

/** @type {(server: Server, request: Request, hook: "context" | "generate" | "compaction") => Promise<void>} */
async function deliver({ sessions, contexts }, request, hook) {
  const { sessionID, agent, model, tools, messages } = request;
  // A compaction's request may hold only a part of the history, so the session is replayed to miss nothing.
  await sessions.use(sessionID, hook === "compaction" ? undefined : messages, async (session) => {
    const requester = { sessionID, agent, model, tools: Object.keys(tools) };
    const context = await contexts.of(requester, session.state, session.project);
    request.messages = hook === "context" ? session.deliver(request, context) : session.deliverOnce(request, context);
    if (hook === "compaction") session.endEpoch();
  });
}

/** @type {(server: Server, event: HostEvent, onChange: (sessionID: string) => void) => Promise<void>} */
async function onEvent({ sessions, contexts }, event, onChange) {
  switch (event.type) {
    case "model.updated":
    case "config.updated":
      contexts.forgetModels();
      break;
    case "session.forked":
      await sessions.startFork(event.data.sessionID);
      break;
    case "session.deleted":
      await sessions.forget(event.data.sessionID);
      break;
    case "session.moved":
    case "session.revert.staged":
    case "session.revert.cleared":
    case "session.revert.committed":
      void sessions.evict(event.data.sessionID).then(() => onChange(event.data.sessionID));
  }
}
