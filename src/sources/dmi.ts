import type { LoggedMachine } from "../formats/kernel-log.ts";
import { isComplete } from "../model/capture.ts";
import { type FieldsOf, type Sources, tableRecord } from "../model/records.ts";
import { compact, unique } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { catBlocks, type Show } from "./shared/shown.ts";

export const DMI = tableRecord("dmi", {
  name: "plain",
  sys_vendor: "label",
  product_name: "label",
  product_version: "label",
  bios_vendor: "label",
  bios_version: "label",
});

function dmiFields(sources: Sources): FieldsOf<typeof DMI> {
  return Object.assign({}, ...sources.records(DMI));
}

export function dmiStrings(sources: Sources, logged: LoggedMachine): string[] | undefined {
  const { sys_vendor, product_name, product_version, bios_vendor, bios_version } = dmiFields(sources);
  const vendorAndProduct = compact([sys_vendor, product_name]).join(" ");
  const strings = unique(
    compact([vendorAndProduct, logged.dmi, sys_vendor, product_name, product_version, bios_vendor, bios_version]),
  );
  return strings.length || logged.hasNoDmi || isComplete(sources.get("dmi")) ? strings : undefined;
}

const VENDOR_FILE = "/sys/class/dmi/id/sys_vendor";

const showDmi: Show = ({ sources, quoted }) => {
  if (sources.get("dmi").status === "absent")
    return [{ command: `cat ${VENDOR_FILE}`, lines: [`cat: ${VENDOR_FILE}: No such file or directory`] }];
  const fields = dmiFields(sources);
  const wanted = DMI.fields.filter(
    (field) => field === "sys_vendor" || field === "product_name" || quoted.includes(fields[field] ?? ""),
  );
  return catBlocks(wanted.map((field) => [`/sys/class/dmi/id/${field}`, fields[field]]));
};

export default { dmi: { records: [DMI], show: showDmi } } satisfies SourceModules;
