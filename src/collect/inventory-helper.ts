import { cpus } from "node:os";
import { cpu } from "systeminformation/lib/cpu.js";
import { mem } from "systeminformation/lib/memory.js";
import { system } from "systeminformation/lib/system.js";
import { INVENTORY } from "../sources/inventory.ts";
import { compact } from "../util/text.ts";
import { formatSize } from "../util/units.ts";

/** Uses only three calls of the library, as others ping, query DNS or write files. Serials and ids are left out. */
export async function inventoryLines(): Promise<string[]> {
  const [machine, processor, memory] = await Promise.all([system(), cpu(), mem()]);
  const entries: Record<string, string | number | undefined> = {
    "Operating system": `${process.platform} ${process.arch}`,
    Manufacturer: machine.manufacturer,
    Model: machine.model,
    Virtual: machine.virtual ? compact(["yes", machine.virtualHost]).join(", ") : "not detected",
    // Run as root, the library takes this from DMI, where QEMU writes its machine type.
    Processor: cpus()[0]?.model,
    "Physical cores": processor.physicalCores,
    "Logical cores": processor.cores,
    Speed: processor.speed && `${processor.speed} GHz`,
    Memory: formatSize(memory.total),
    Swap: memory.swaptotal && formatSize(memory.swaptotal),
  };
  return Object.entries(entries).flatMap(([name, value]) => (value ? INVENTORY.format({ name, value }) : []));
}
