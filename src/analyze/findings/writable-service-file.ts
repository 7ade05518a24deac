import { mountOf } from "../../sources/mounts.ts";
import { describeProcess, type Process } from "../../sources/processes.ts";
import type { OpenServiceFile } from "../../sources/service-files.ts";
import { roleProcesses } from "../roles.ts";
import { describeOwner, isRoot } from "./shared/rights.ts";
import { type FindingRule, hit, type RuleContext } from "./shared/rule.ts";

/** Any service that runs as root counts too, since a tenant who becomes root controls the operator. */
function openServiceFiles(context: RuleContext): { file: OpenServiceFile; process?: Process }[] {
  const { access, processes, mounts } = context.facts;
  const holders = roleProcesses(context.roles);
  const watched = [
    ...holders,
    ...processes.list.filter(({ uid, startedBy }) => uid === 0 && (startedBy || !isRoot(context))),
  ];
  return access.serviceFiles.flatMap((file) => {
    const process = watched.find(({ pid = 0 }) => file.pids.includes(pid));
    if (!process && file.pids.length) return [];
    // writable-operator and writable-harness report these programs already, but are lenient with root.
    const isRoleProgram = file.use === "program" && process && holders.includes(process);
    if (isRoleProgram && process.program?.isWritable && !isRoot(context)) return [];
    // The owner of a file can change its mode, but not on a read-only mount.
    return mountOf(mounts, file.path)?.readOnly ? [] : { file, process };
  });
}

const ROOT_USES: Record<string, string> = {
  program: "Root is set to run this, and you may write it",
  library: "Every program loads this library, root's too, and you may write it",
  unit: "You may change or add a unit here, which systemd would run as root",
  path: "This folder is on root's PATH, and you may put a program in it",
  missing: "Root looks for a program or library in here that does not exist, and you may create it",
};

function describeAccess(file: OpenServiceFile, process: Process | undefined): string {
  if (!process)
    return `${ROOT_USES[file.use] ?? "You may write this, and so could become root"} (${describeOwner(file)})`;
  return `You may write this ${file.use} of ${describeProcess(process)} (${describeOwner(file)})`;
}

export default {
  title: "A file that a privileged program relies on is writable",
  about: "A change to it takes effect with that program's rights, at the latest when the program next starts.",
  remedy: "Make it and its folders root's, and writable by nobody else.",
  order: 130,
  needs: ["service-files"],
  isAboutRoles: true,
  isPartlyUnseen: ({ facts }) => !facts.processes.hasAllCustom,
  severity(context) {
    const ofOtherUsers = openServiceFiles(context).filter(({ process }) => process?.uid !== context.facts.tenant.uid);
    return ofOtherUsers.length && !isRoot(context) ? "high" : "medium";
  },
  highestSeverity: "high",
  find: (context) =>
    openServiceFiles(context).map(({ file, process }) =>
      hit(describeAccess(file, process), "service-files", file.path),
    ),
} satisfies FindingRule;
