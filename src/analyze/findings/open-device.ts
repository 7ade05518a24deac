import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { describeOwner, hasUnopened, isRoot, isWorldWritable } from "./shared/rights.ts";
import { type FindingRule, hit, type RuleContext } from "./shared/rule.ts";

function openDevices(context: RuleContext): FileFacts[] {
  const { facts, kernel } = context;
  // Root in its own VM is expected to open every device, so only a world-writable one counts there.
  const isExpected = isRoot(context) && kernel === "own";
  return facts.access.devices.filter((file) =>
    isExpected || file.isReadable === undefined ? isWorldWritable(file) : file.isReadable || file.isWritable,
  );
}

export default {
  title: "A disk or the machine's memory can be opened directly",
  about: "That bypasses the permissions of everything on it, unless a device control group still refuses.",
  remedy: "Close the device to the tenant, or leave it out of the box.",
  order: 160,
  needs: ["devices"],
  isPartlyUnseen: ({ facts }) => hasUnopened(facts, facts.access.devices),
  severity: () => "high",
  find: (context) =>
    openDevices(context).map((file) => hit(`Its mode lets you in (${describeOwner(file)})`, "devices", file.path)),
} satisfies FindingRule;
