import { CUT_MARK, SECRET } from "../../redact/values.ts";
import { isCustom } from "../../sources/processes.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { isOnAllInterfaces, listenerName } from "../../sources/sockets.ts";
import { splitWords } from "../../util/text.ts";
import { inferred, observed } from "../evidence.ts";
import { lastingName } from "../ports.ts";
import type { RoleHolder } from "../roles.ts";
import { type Hit, hit, type Rule } from "./rule.ts";

const DANGEROUS_CAPABILITIES = [
  "SYS_ADMIN",
  "SYS_MODULE",
  "SYS_RAWIO",
  "SYS_PTRACE",
  "SYS_BOOT",
  "DAC_READ_SEARCH",
  "NET_ADMIN",
  "BPF",
].map((name) => `CAP_${name}`);

function writablePrograms(holders: readonly RoleHolder[]): Hit[] {
  return holders
    .filter(({ process }) => isCustom(process) && process.program?.isWritable)
    .map(({ process }) => hit({ code: "writable-program", process }, "programs", process.program?.path));
}

function hasUntestedProgram(holders: readonly RoleHolder[]): boolean {
  return holders.some(({ process }) => isCustom(process) && process.program?.isWritable === undefined);
}

function credentialEvidence(code: "readable-file" | "lasting-credential", files: readonly FileFacts[]): Hit[] {
  return files.map((file) =>
    hit(
      { code, file },
      "credentials",
      file.path,
      code === "lasting-credential" ? file.kinds?.map((kind) => `${file.path}:${kind}`) : undefined,
    ),
  );
}

/** The words that hold a masked secret, with the flag before each. */
function secretWords(words: readonly string[]): string[] {
  return words.flatMap((word, i) =>
    word === SECRET ? `${words[i - 1] ?? ""} ${word}` : word.includes(SECRET) ? word : [],
  );
}

function flagOf(word: string): string {
  return word.replace(/[ =]?<secret>.*/, "") || word;
}

/** Secrets in view, and what lies open of the operator and the kernel. */
export const EXPOSURE_RULES = {
  "secret-on-boot-line": {
    needs: ["cmdline"],
    severity: () => "high",
    find: ({ facts: { machine } }) =>
      secretWords([...machine.bootLine.kernel, ...machine.bootLine.init]).map((word) =>
        hit({ code: "world-readable" }, "cmdline", word, [flagOf(word)]),
      ),
  },
  "secret-in-arguments": {
    needs: ["processes"],
    isBlind: ({ facts: { processes } }) =>
      processes.list.some(({ pid, args = CUT_MARK }) => pid !== processes.selfPid && args.endsWith(CUT_MARK)),
    severity: () => "high",
    find: ({ facts }) =>
      facts.processes.list.flatMap((process) =>
        secretWords(splitWords(process.args ?? "")).map((word) =>
          hit({ code: "shown-by", process }, "processes", word, [`${process.label} ${flagOf(word)}`]),
        ),
      ),
  },
  "credential-readable": {
    needs: ["credentials"],
    isAboutReach: true,
    isBlind: ({ facts }) => facts.credentialFiles.some(({ isReadable }) => isReadable === undefined),
    severity: () => "medium",
    find: ({ facts }) =>
      credentialEvidence(
        "readable-file",
        facts.credentialFiles.filter(({ isReadable }) => isReadable),
      ),
  },
  "credential-long-lived": {
    needs: ["credentials"],
    isAboutReach: true,
    isBlind: ({ facts }) =>
      facts.credentialFiles.some(
        ({ isReadable, lifetime }) => isReadable !== false && (lifetime ?? "unknown") === "unknown",
      ),
    severity: () => "high",
    find: ({ facts }) =>
      credentialEvidence(
        "lasting-credential",
        facts.credentialFiles.filter(({ lifetime }) => lifetime === "long-lived"),
      ),
  },
  "credential-in-environment": {
    needs: ["environment"],
    severity: () => "low",
    find: ({ facts }) => facts.credentialVariables.map((name) => hit({ code: "variable-set" }, "environment", name)),
  },
  "writable-harness": {
    needs: ["programs"],
    isAboutRoles: true,
    isBlind: ({ facts, roles }) =>
      !facts.processes.hasAllNear ||
      hasUntestedProgram(roles.harnesses) ||
      // Beside a harness that was found, a second is looked for only in what could not be read at all.
      roles.unread.some(
        ({ program }) =>
          program?.isWritable !== false &&
          (!roles.harnesses.length || ["denied", "masked", "timeout", "truncated"].includes(program?.status ?? "")),
      ),
    severity: () => "high",
    find: ({ roles }) => writablePrograms(roles.harnesses),
  },
  "writable-operator": {
    needs: ["programs"],
    isAboutRoles: true,
    isBlind: ({ facts, roles }) => !facts.processes.hasAllNear || hasUntestedProgram(roles.operators),
    severity: ({ facts, kernel }) => (facts.tenant.uid === 0 && kernel === "own" ? "low" : "medium"),
    find: ({ roles }) =>
      writablePrograms(
        roles.operators.filter((operator) => !roles.harnesses.some(({ process }) => process === operator.process)),
      ),
  },
  "inspectable-operator": {
    needs: ["processes"],
    isAboutRoles: true,
    severity: ({ hasHarness }) => (hasHarness ? "medium" : "low"),
    find: ({ roles }) =>
      [...new Set([...roles.operators, ...roles.harnesses].map(({ process }) => process))]
        .filter((process) => isCustom(process) && process.links === "ok")
        .map((process) => hit({ code: "readable-links", process }, "processes", undefined, [process.label])),
  },
  "control-port-exposed": {
    needs: ["processes", "sockets"],
    isAboutRoles: true,
    severity: () => "medium",
    find: ({ facts, roles }) =>
      roles.operators.flatMap(({ process, sockets, markingListener }) => {
        // Where its descriptors are closed to us, the listener that marked it as the operator stands in.
        const own = [
          ...sockets,
          ...facts.sockets.filter(
            ({ pids, protocol, port }) =>
              !pids.length && protocol === markingListener?.protocol && port === markingListener.port,
          ),
        ];
        return own.filter(isOnAllInterfaces).map((socket) => ({
          evidence: (socket.pids.length ? observed : inferred)(
            { code: "listens-there", process },
            "sockets",
            listenerName(socket),
          ),
          subjects: [lastingName(socket, facts)],
        }));
      }),
  },
  "runtime-socket": {
    needs: ["runtime-sockets"],
    isAboutReach: true,
    severity: ({ facts, kernel }) => {
      const isOpen = facts.runtimeSockets.some(({ isWritable }) => isWritable !== false);
      return kernel === "own" || !isOpen ? "low" : kernel === "shared" ? "high" : "medium";
    },
    find: ({ facts }) =>
      facts.runtimeSockets.map((file) => hit({ code: "socket-mode", file }, "runtime-sockets", file.path)),
  },
  "dangerous-capabilities": {
    needs: ["status"],
    isBlind: ({ facts }) => !facts.tenant.capabilities,
    severity: ({ facts, kernel }) => {
      if (kernel === "own") return "info";
      return kernel === "nested" ? "low" : facts.tenant.namespaces.user === "child" ? "medium" : "high";
    },
    find: ({ facts }) => {
      const held = DANGEROUS_CAPABILITIES.filter((name) => facts.tenant.capabilities?.includes(name));
      return held.length ? [hit({ code: "capabilities-held" }, "status", held.join(" "), held)] : [];
    },
  },
  "no-seccomp": {
    needs: ["status"],
    isBlind: ({ facts }) => !facts.tenant.seccomp,
    severity: ({ kernel }) => (kernel === "shared" ? "medium" : "low"),
    find: ({ facts, kernel }) =>
      kernel !== "own" && facts.tenant.seccomp === "off"
        ? [hit({ code: "no-filter" }, "status", "Seccomp: 0", ["seccomp"])]
        : [],
  },
} satisfies Record<string, Rule>;
