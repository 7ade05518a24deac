import { RecordType } from "../model/records.ts";
import type { SourceModules } from "./shared/module.ts";

export const INVENTORY = new RecordType("inventory", { name: "plain", value: "text" });

export default { inventory: { records: [INVENTORY] } } satisfies SourceModules;
