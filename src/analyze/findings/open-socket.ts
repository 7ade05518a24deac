import { probes } from "../../catalogue/probes.ts";
import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { globAny } from "../../util/glob.ts";
import { roleProcesses } from "../roles.ts";
import { describeOwner, hasUnopened, isRoot, isWorldWritable } from "./shared/rights.ts";
import { type FindingRule, hit, type RuleContext } from "./shared/rule.ts";

function watchedSockets({ facts: { access, runtimeSockets }, roles }: RuleContext): FileFacts[] {
  const owners = [0, ...roleProcesses(roles).map(({ uid }) => uid)];
  const canonical = (path: string): string => path.replace(/^\/var\/run\//, "/run/");
  // A container runtime's socket has a finding of its own.
  const ignored = [...probes.access.usualSockets, ...runtimeSockets.map(({ path }) => canonical(path))];
  return access.socketFiles.filter((file) => owners.includes(file.uid) && !globAny(ignored, canonical(file.path)));
}

function openSockets(context: RuleContext): FileFacts[] {
  return watchedSockets(context).filter((file) => {
    // For root, who can write any socket, and where access was not tested, go by the mode alone.
    if (isRoot(context) || file.isWritable === undefined) return isWorldWritable(file);
    return file.isWritable && file.uid !== context.facts.tenant.uid;
  });
}

export default {
  title: "A socket of root's or of the vendor's is open to any command",
  about: "Its server may or may not check who is calling.",
  remedy: "Close its file to the tenant, or waive it if it is meant for the tenant.",
  order: 200,
  needs: ["socket-files"],
  isAboutReach: true,
  isPartlyUnseen: (context) => hasUnopened(context.facts, watchedSockets(context)),
  severity: () => "medium",
  find: (context) =>
    openSockets(context).map((file) => hit(`Its mode lets you in (${describeOwner(file)})`, "socket-files", file.path)),
} satisfies FindingRule;
