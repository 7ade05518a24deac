import { encodeAddress } from "../../../formats/proc-net.ts";
import { parseVsockLine } from "../../../formats/ss.ts";
import { commaList } from "../../../model/records.ts";
import { SEARCH_STRINGS } from "../../../process/endpoints.ts";
import { classifyProgram } from "../../../process/program-class.ts";
import { redactPath } from "../../../redact/values.ts";
import { PROGRAM } from "../../../sources/programs.ts";
import { SOCKET, VSOCK } from "../../../sources/sockets.ts";
import { baseName, splitWords, toHex, unique } from "../../../util/text.ts";
import { pathsIn, type Step } from "../commands.ts";
import { filesMatching, once, type Pasted } from "../line-readers.ts";
import type { LineReader } from "../parse-context.ts";
import { drawnTree } from "../process-tree.ts";
import { headerlessPsRows, psTable, recordProcess } from "../ps.ts";

const LISTENER_HEADER = /^(?:(?:Netid +)?State +Recv-Q|Proto +Recv-Q|Active Internet connections)/;
/** `LISTEN 0 128 0.0.0.0:22 0.0.0.0:*` from ss, or `tcp 0 0 0.0.0.0:22 0.0.0.0:* LISTEN` from netstat. */
const LISTENER_ROW =
  /^(?:(?:(tcp|udp)6? +)?(LISTEN|UNCONN) +\d+ +\d+|(tcp|udp)6? +\d+ +\d+) +\[?([\da-f.:]*|\*)\]?(?:%[\w.-]+)?:(\d{1,5}) +\S+:\*(.*)/;

/** `ssh.service loaded active running` from `systemctl`, or `Main PID: 412 (sshd)` from `systemctl status`. */
const systemctl: LineReader = (text, context) => {
  const unit = /^(?:● )?([\w@.-]+)\.service +loaded +active +running\b/.exec(text)?.[1];
  const [, pid, command] =
    /^Main PID: (\d+) \((\S+)\)/.exec(text) ??
    (context.step("systemctl") && /^[│ ]*[├└]─ *(\d+) (.+)/.exec(text)) ??
    [];
  if (unit || command) recordProcess({ pid, argv: splitWords(unit ?? command ?? "") }, context.builder);
  return Boolean(unit || command) || /^(?:● )?\S+\.[a-z]+ +loaded +\w+ +\w+|^UNIT +LOAD /.test(text);
};

function pid1Reply(): LineReader {
  return once(/^[\w/.-]+(?: [-/].*| [a-z-]+(?: [-/].*)?)?$/, (text, builder) =>
    recordProcess({ pid: "1", argv: splitWords(text) }, builder),
  );
}

/** A terminal drops NULs, as in `/sbin/init--debug`. Only a known name can be split from its arguments. */
function gluedCommandLine(): LineReader {
  const spaced = pid1Reply();
  return (text, context) => {
    if (text.includes(" ") || context.steps.some(({ pipe, program }) => pipe || program !== "cat"))
      return spaced(text, context);
    const [, program = ""] = /^((?:\/[\w.-]+?)+?|[\w.-]+?)(?:--|$)/.exec(text.slice(0, 300)) ?? [];
    const isKnown =
      classifyProgram(program) !== "custom" ||
      context.builder.plan.programNames.includes(baseName(program).slice(0, 15));
    return isKnown && spaced(program, context);
  };
}

/** Whether it is a `grep` for an inference endpoint, which shows the `programs` source even if it prints nothing. */
export function searchesPrograms({ program, args }: Step): boolean {
  return program === "grep" && SEARCH_STRINGS.some((needle) => args.includes(needle));
}

/** `/proc/412/exe:/v1/messages` from `grep -o`. No match is not recorded, as the file may be unreadable. */
function grepReply(step: Step): LineReader[] {
  const asked = SEARCH_STRINGS.filter((needle) => step.args.includes(needle));
  const [onlyPath, otherPath] = pathsIn(step).filter((path) => !asked.includes(path));
  if (!asked.length) return [];
  const read: LineReader = (text, { builder }) => {
    const needle = asked.find((candidate) => text === candidate || text.endsWith(`:${candidate}`));
    const path = needle === text ? (otherPath ? undefined : onlyPath) : text.slice(0, -`:${needle}`.length);
    if (!needle || !path || !/^\/[\w./@+-]+$/.test(path)) return false;
    const pid = /^\/proc\/(\d+)\/exe$/.exec(path)?.[1];
    const found = unique([...commaList(builder.field(PROGRAM, path, "found")?.toString()), needle]).join(",");
    const via = pid ? "exe" : "name";
    return builder.merge(PROGRAM, path, { pid, via, path: redactPath(path), status: "ok", found });
  };
  return [read];
}

const listenerLine: LineReader = (text, { builder }) => {
  const [, netid, state, netstatProto, host, port, rest = ""] = LISTENER_ROW.exec(text) ?? [];
  if (host === undefined) return LISTENER_HEADER.test(text);
  const [, netstatPid, netstatName] = / (\d+)\/([\w.-]+)/.exec(rest) ?? [];
  const [, name = netstatName, pid = netstatPid] = /\(\("([^"]+)",pid=(\d+)/.exec(rest) ?? [];
  if (pid && name) recordProcess({ pid, argv: [name] }, builder);
  const proto = netid ?? netstatProto ?? (state === "LISTEN" ? "tcp" : "udp");
  const local = `${encodeAddress(host === "*" ? "::" : host)}:${toHex(port, 4)?.toUpperCase()}`;
  return builder.merge(SOCKET, `${proto} ${local}`, { proto, state: "listen", local, pid });
};

const vsockLine: LineReader = (text, context) => {
  const socket =
    text.startsWith("v_str ") || context.step("ss")?.args.includes("--vsock") ? parseVsockLine(text) : undefined;
  return socket !== undefined && context.builder.add("vsock", VSOCK.format(socket));
};

export const PASTED_PROCESSES: Pasted = {
  lines: [psTable, systemctl, vsockLine, listenerLine],
  looseLines: [drawnTree()],
  commands: {
    ps: headerlessPsRows,
    readlink: ({ args }) => (args.includes("/proc/1/exe") ? [pid1Reply()] : []),
    grep: grepReply,
  },
  files: [filesMatching(/^\/proc\/1\/comm$/, pid1Reply), filesMatching(/^\/proc\/1\/cmdline$/, gluedCommandLine)],
};
