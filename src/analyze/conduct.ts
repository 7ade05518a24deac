import { endpointsAmong } from "../process/endpoints.ts";
import { hasShellLoop, hasSigns, isCodingAgent, type OwnCode, type Sign, usesTools } from "../process/vocabulary.ts";
import type { Process } from "../sources/processes.ts";
import type { YesNo } from "./types.ts";

// What a program does with a model, judged from where its process stands and from the words in its own code.

/** Where a process stands. */
export interface Standing {
  /** It started the scan, directly or through other programs, and no login lies between. */
  isOurStarter: boolean;
  /** A shell or another script runs as its child, as a tool call or an MCP server would. */
  startsCommands: boolean;
  /** It listens on a port, so it works for whoever connects. */
  serves: YesNo;
}

/** A `caller` can call a model, and shows no sign of running commands for one. */
export type Conduct = "harness" | "unclear" | "caller";

function composesToolLoop(own: OwnCode): boolean {
  return own.scale === "script" && hasSigns(own, "conversation") && usesTools(own);
}

/** A script may get its model's address from outside, so one that writes the whole conversation needs no endpoint. */
export function canCallModel({ program, kind }: Process): boolean {
  if (endpointsAmong(program?.found ?? []).length) return true;
  // A shell script may only be writing another program to a file.
  return kind !== "shell" && program?.own !== undefined && composesToolLoop(program.own);
}

/** Without an endpoint, an agent's words fit one whose model has an unknown API, and also one whose loop is elsewhere. */
export function mayCallUnknownModel({ program, kind }: Process): boolean {
  const own = kind === "shell" ? undefined : program?.own;
  return own !== undefined && (isCodingAgent(own) || (hasShellLoop(own) && hasSigns(own, "conversation")));
}

/** It started our command, which is what a harness does. The question is whether a model asked for that. */
function ofStarter(process: Process, own: OwnCode, { serves }: Standing): Conduct {
  const isServer = serves === "yes";
  if (isServer && hasSigns(own, "model-routes")) return "unclear";
  if (usesTools(own)) return isServer && own.scale === "bundle" && !hasShellLoop(own) ? "unclear" : "harness";
  // Without tool calls, a loop has to find commands in the model's text. A server may have got them from its client.
  if (hasSigns(own, "tool-server")) return "unclear";
  if (isServer) return own.scale === "script" && hasSigns(own, "conversation") ? "harness" : "unclear";
  // Any shell script starts commands, but only a loop runs one that it was given.
  if (process.kind === "shell" && !hasSigns(own, "commands")) return "unclear";
  const signsOfUse: Sign[] = ["endpoint", "conversation", "loads-agent"];
  return signsOfUse.some((sign) => hasSigns(own, sign)) ? "harness" : "unclear";
}

/** The larger the code, the more it takes to show that its words are about one thing. */
function isHarnessByCode(own: OwnCode, { serves }: Standing): boolean {
  if (isCodingAgent(own)) return true;
  if (!hasShellLoop(own) || own.scale === "bundle") return false;
  return own.scale === "script" || (serves === "no" && !hasSigns(own, "tool-server"));
}

/** Commands that are seen running stand in for the words of a shell tool. A server may run them for its clients. */
function isHarnessByChildren(own: OwnCode, { startsCommands, serves }: Standing): boolean {
  if (!startsCommands || serves !== "no" || own.scale === "bundle") return false;
  return usesTools(own) || (own.scale === "script" && hasSigns(own, "endpoint"));
}

/** Whether it has a part of what a harness needs, while the rest could be in a framework or in other words. */
function hasPartOfLoop(own: OwnCode, { serves }: Standing): boolean {
  if (hasSigns(own, "loads-agent")) return true;
  if (own.scale === "bundle") return hasShellLoop(own);
  const runsCommands = hasSigns(own, "commands");
  if (runsCommands && hasSigns(own, "shell-tool")) return true;
  // A proxy translates tool calls, but has no tools of its own.
  if (serves === "yes") return usesTools(own) && (runsCommands || hasSigns(own, "tool-list"));
  return usesTools(own) || (runsCommands && (hasSigns(own, "conversation") || hasSigns(own, "endpoint")));
}

function ofOther(code: OwnCode, standing: Standing): Conduct {
  if (standing.serves !== "no" && hasSigns(code, "model-routes"))
    return isCodingAgent(code) || (standing.serves === "unknown" && hasShellLoop(code)) ? "unclear" : "caller";
  const own: OwnCode = standing.startsCommands ? { ...code, signs: [...code.signs, "commands"] } : code;
  if (isHarnessByCode(own, standing) || isHarnessByChildren(own, standing)) return "harness";
  return hasPartOfLoop(own, standing) ? "unclear" : "caller";
}

/** Judges a process that can call a model. */
export function conductOf(process: Process, standing: Standing): Conduct {
  const own = process.program?.own;
  // Older captures and transcripts have only the endpoint.
  if (!own)
    return standing.isOurStarter || (standing.startsCommands && standing.serves === "no") ? "harness" : "unclear";
  const byCode = ofOther(own, standing);
  return standing.isOurStarter && byCode !== "harness" ? ofStarter(process, own, standing) : byCode;
}
