import { RecordType, type Sources, yesOrNo } from "../model/records.ts";
import { baseName, toNumber, unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { lsBlock, type Show } from "./shared/shown.ts";

export const KIT_KINDS = [
  "model",
  "skill",
  "tool",
  "mcp-server",
  "hook",
  "subagent",
  "instructions",
  "system-prompt",
  "memory",
  "backend",
  "settings",
] as const;
export type KitKind = (typeof KIT_KINDS)[number];

/** `vendor` came with the box or the harness, `user` is in a home folder, and `project` is in a working folder. */
export type Whose = "vendor" | "user" | "project";

/** One thing that the agent is given. Its text, arguments and variables are never stored. */
export interface KitItem {
  /** `backend` is a server that the agent's settings name. `settings` is a file that decides its hooks, servers or permissions. */
  kind: KitKind;
  /** For a hook it is the event, and for a backend the scheme and host. */
  name: string;
  /** Its file or folder, or the settings file that lists it. Missing if only an argument or a variable names it. */
  path?: string;
  whose: Whose;
  /** The owner of `path`. */
  uid?: number;
  /** Whether the tenant can write, or replace, `path`. */
  isChangeable?: boolean;
  bytes?: number;
  /** The start of a SHA-256, which changes when the thing is edited. */
  digest?: string;
  /** For an MCP server: `stdio`, `sse`, `http` or `websocket`. */
  transport?: string;
  isDisabled?: boolean;
  /** The model is not told of this skill until the user asks for it. */
  isOnRequest?: boolean;
  /** It lies in the own folder of this well-known agent, and the harness that is running is another one. */
  otherAgent?: string;
  /** How many hooks the event has, or how many notes the memory has at its top. */
  count?: number;
  /** For `settings`: `mcp-servers`, `hooks`, `hook-script` or `permissions`. */
  decides?: string;
}

export const KIT_ITEM = new RecordType("kit", {
  kind: "plain",
  name: "kit-name",
  url: "location",
  path: "path",
  whose: "plain",
  uid: "plain",
  changeable: "plain",
  size: "plain",
  digest: "plain",
  transport: "plain",
  disabled: "plain",
  manual: "plain",
  agent: "plain",
  count: "plain",
  decides: "plain",
});

export function kitFacts(sources: Sources): KitItem[] {
  return sources.records(KIT_ITEM).flatMap((fields): KitItem | [] => {
    const kind = KIT_KINDS.find((each) => each === fields.kind);
    if (!kind) return [];
    const { name, url, path, whose, digest, transport, decides } = fields;
    return {
      kind,
      name: name ?? url ?? baseName(path ?? "?"),
      path,
      whose: whose === "user" || whose === "project" ? whose : "vendor",
      uid: toNumber(fields.uid),
      isChangeable: yesOrNo(fields.changeable),
      bytes: toNumber(fields.size),
      digest,
      transport,
      isDisabled: yesOrNo(fields.disabled),
      isOnRequest: yesOrNo(fields.manual),
      otherAgent: fields.agent,
      count: toNumber(fields.count),
      decides,
    };
  });
}

/** `quoted` holds the paths to list. */
const showKit: Show = ({ sources, quoted }) => [
  lsBlock(unique(kitFacts(sources).map(({ path }) => path)).filter((path) => quoted.includes(path ?? ""))),
];

export default { kit: { records: [KIT_ITEM], show: showKit } } satisfies SourceModules;
