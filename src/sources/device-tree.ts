import type { LoggedMachine } from "../formats/kernel-log.ts";
import { type Sources, tableRecord } from "../model/records.ts";
import { compact, splitWords, unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { lsBlock, type Show } from "./shared/shown.ts";

export const NODE = tableRecord("device-tree", { name: "plain", compatible: "plain" });
export const PLATFORM_DEVICE = tableRecord("platform-devices", { name: "plain" });

export function deviceTreeNodes(sources: Sources, logged: LoggedMachine): string[] {
  const nodes = sources.records(NODE).flatMap(({ name, compatible = "" }) => [name, ...splitWords(compatible)]);
  // A platform device is its node with the address put first: rtc@40001000 becomes 40001000.rtc.
  const devices = sources.records(PLATFORM_DEVICE).map(({ name = "" }) => name.replace(/^([0-9a-f]+)\.(.+)/, "$2@$1"));
  return unique(compact([...nodes, ...devices, ...logged.deviceTree]));
}

const showNodes: Show = ({ sources, quoted }) => [
  lsBlock(sources.records(NODE).flatMap(({ name = "" }) => (quoted.includes(name) ? `/proc/device-tree/${name}` : []))),
];

export default {
  "device-tree": { records: [NODE], show: showNodes },
  "platform-devices": { records: [PLATFORM_DEVICE] },
} satisfies SourceModules;
