import type { FileFacts } from "../../sources/shared/file-facts.ts";
import { describeOwner, isRoot, isWorldWritable } from "./shared/rights.ts";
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
  title: "A disk or the machine's memory is open to the tenant",
  about:
    "Whoever can open the device can pass by the modes of all that is on it. Only its permissions were tested, and a device control group may still refuse.",
  remedy: "Close the device to the tenant, or leave it out of the box.",
  order: 160,
  needs: ["devices"],
  severity: () => "high",
  find: (context) =>
    openDevices(context).map((file) => hit(`Its mode lets us in (${describeOwner(file)})`, "devices", file.path)),
} satisfies FindingRule;
