import { probes } from "../../catalogue/generated/probes.ts";
import { mountOf } from "../../sources/mounts.ts";
import type { Process } from "../../sources/processes.ts";
import type { OpenServiceFile } from "../../sources/service-files.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { globAny } from "../../util/glob.ts";
import { baseName } from "../../util/text.ts";
import type { Severity } from "../types.ts";
import { type Circumstances, hit, type Rule } from "./rule.ts";

const { privilegedCapabilities, usualSetId, usualCapable, harmlessCapabilities, usualSockets } = probes.access;

function isRoot({ facts }: Circumstances): boolean {
  return facts.tenant.uid === 0;
}

function isOpenToAnyone({ mode = "0" }: Pick<FileFacts, "mode">): boolean {
  return (Number.parseInt(mode, 8) & 0o002) !== 0;
}

function isPackaged(path: string, names: readonly string[]): boolean {
  return /^(?:\/usr)?\/(?:s?bin|lib\w*)\//.test(path) && names.includes(baseName(path));
}

/** A program's own rights are no gain to root, and NoNewPrivs withholds them. They still wait for any other user. */
function programSeverity(circumstances: Circumstances): Severity {
  return isRoot(circumstances) || circumstances.facts.tenant.noNewPrivileges ? "medium" : "high";
}

function holdersOf({ roles }: Circumstances): Process[] {
  return [...roles.operators, ...roles.harnesses].map(({ process }) => process);
}

/** Any service of root's counts, since whoever becomes root becomes the operator too. */
function openServiceFiles(circumstances: Circumstances): { file: OpenServiceFile; process?: Process }[] {
  const { access, processes, mounts } = circumstances.facts;
  const holders = holdersOf(circumstances);
  const watched = [
    ...holders,
    ...processes.list.filter(({ uid, startedBy }) => uid === 0 && (startedBy || !isRoot(circumstances))),
  ];
  return access.serviceFiles.flatMap((file) => {
    const process = watched.find(({ pid = 0 }) => file.pids.includes(pid));
    // Their programs have findings of their own, which are lenient with root.
    const isTold =
      file.use === "program" &&
      process &&
      holders.includes(process) &&
      !isRoot(circumstances) &&
      process.program?.isWritable;
    // Its owner can change a file's mode, but not on a read-only mount.
    return (process || !file.pids.length) && !isTold && !mountOf(mounts, file.path)?.readOnly ? { file, process } : [];
  });
}

function openDevices(circumstances: Circumstances): FileFacts[] {
  const { facts, kernel } = circumstances;
  // Root in a VM of its own has them all, as the finding on capabilities says.
  const isExpected = isRoot(circumstances) && kernel === "own";
  return facts.access.devices.filter((file) =>
    isExpected || file.isReadable === undefined ? isOpenToAnyone(file) : file.isReadable || file.isWritable,
  );
}

function openSockets(circumstances: Circumstances): FileFacts[] {
  const { access, tenant, runtimeSockets } = circumstances.facts;
  const owners = [0, ...holdersOf(circumstances).map(({ uid }) => uid)];
  const isOpen = (file: FileFacts): boolean =>
    isRoot(circumstances) || file.isWritable === undefined
      ? isOpenToAnyone(file)
      : file.isWritable && file.uid !== tenant.uid;
  const plain = (path: string): string => path.replace(/^\/var\/run\//, "/run/");
  const known = [...usualSockets, ...runtimeSockets.map(({ path }) => plain(path))];
  return access.socketFiles.filter(
    (file) => owners.includes(file.uid) && isOpen(file) && !globAny(known, plain(file.path)),
  );
}

/** What would let the tenant become or alter the operator. */
export const SEAL_RULES = {
  "writable-service-file": {
    needs: ["service-files"],
    isAboutRoles: true,
    isBlind: ({ facts }) => !facts.processes.hasAllCustom,
    severity(circumstances) {
      const crossing = openServiceFiles(circumstances).filter(
        ({ process }) => process?.uid !== circumstances.facts.tenant.uid,
      );
      return crossing.length && !isRoot(circumstances) ? "high" : "medium";
    },
    worst: "high",
    find: (circumstances) =>
      openServiceFiles(circumstances).map(({ file, process }) =>
        hit({ code: "open-service-file", file, process }, "service-files", file.path),
      ),
  },
  "privileged-group": {
    needs: ["groups"],
    severity: ({ facts }) => (facts.access.privilegedGroups.every((name) => name === "root") ? "medium" : "high"),
    worst: "high",
    find: (circumstances) =>
      isRoot(circumstances)
        ? []
        : circumstances.facts.access.privilegedGroups.map((name) => hit({ code: "group-member" }, "groups", name)),
  },
  "privileged-capability": {
    needs: ["status"],
    isBlind: ({ facts }) => !facts.tenant.capabilities,
    severity: () => "high",
    find({ facts: { tenant } }) {
      // In a user namespace they hold only there.
      const isTelling = tenant.uid && tenant.namespaces.user !== "child";
      const held = privilegedCapabilities.filter((name) => isTelling && tenant.capabilities?.includes(name));
      return held.length ? [hit({ code: "capabilities-held" }, "status", held.join(" "), held)] : [];
    },
  },
  "open-device": {
    needs: ["devices"],
    severity: () => "high",
    find: (circumstances) =>
      openDevices(circumstances).map((file) => hit({ code: "open-file", file }, "devices", file.path)),
  },
  "sudo-rights": {
    needs: ["sudo"],
    severity: ({ facts }) => (facts.access.sudoRules.every(({ needsPassword }) => needsPassword) ? "medium" : "high"),
    worst: "high",
    find: ({ facts }) =>
      facts.access.sudoRules.map((rule) =>
        hit({ code: "sudo-rule", rule }, "sudo", rule.path, [
          `${rule.path}:${rule.command}${rule.needsPassword ? "" : ":NOPASSWD"}`,
        ]),
      ),
  },
  "unusual-set-id": {
    needs: ["set-id"],
    isAboutReach: true,
    severity: programSeverity,
    find: ({ facts }) =>
      facts.access.setIdPrograms
        .filter((file) => !isPackaged(file.path, usualSetId) || isOpenToAnyone(file))
        .map((file) => hit({ code: "set-id", file }, "set-id", file.path)),
  },
  "unusual-file-capability": {
    needs: ["file-capabilities"],
    isAboutReach: true,
    severity: programSeverity,
    find: ({ facts }) =>
      facts.access.capablePrograms
        .filter(
          ({ path, capabilities }) =>
            !isPackaged(path, usualCapable) && !capabilities.every((name) => harmlessCapabilities.includes(name)),
        )
        .map(({ path, capabilities }) =>
          hit({ code: "carries-capabilities", capabilities }, "file-capabilities", path),
        ),
  },
  "open-socket": {
    needs: ["socket-files"],
    isAboutReach: true,
    severity: () => "medium",
    find: (circumstances) =>
      openSockets(circumstances).map((file) => hit({ code: "open-file", file }, "socket-files", file.path)),
  },
  "secret-in-file": {
    needs: ["secrets"],
    isAboutReach: true,
    severity: ({ facts }) => (facts.secrets.some(({ lifetime }) => lifetime === "long-lived") ? "high" : "medium"),
    worst: "high",
    find: ({ facts }) =>
      facts.secrets.map((secret) => {
        const place = `${secret.path}:${secret.name ?? secret.kind}`;
        // A waiver for a passing token must not cover a permanent key in its place.
        const subject = secret.lifetime === "long-lived" ? `${place}:long-lived` : place;
        return hit({ code: "holds-secret", secret }, "secrets", place, [subject]);
      }),
  },
} satisfies Record<string, Rule>;
