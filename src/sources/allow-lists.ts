import { RecordType, type Sources, yesOrNo } from "../model/records.ts";
import { toNumber } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";

/** The hosts that a proxy's or an agent's settings allow. Whether the list is enforced was not tested. */
export interface AllowList {
  /** Missing if the hosts are in a program's arguments. */
  path?: string;
  /** The process whose arguments lead to it. */
  pid?: number;
  isChangeable?: boolean;
  /** Empty if the file could not be read. */
  hosts: string[];
}

/** One record for each host. `list` numbers the lists. */
export const ALLOWED_HOST = new RecordType("allow-lists", {
  list: "plain",
  path: "path",
  pid: "plain",
  changeable: "plain",
  host: "host",
});

export function allowListFacts(sources: Sources): AllowList[] {
  const lists = new Map<string | undefined, AllowList>();
  for (const { list, path, pid, changeable, host } of sources.records(ALLOWED_HOST)) {
    if (!lists.has(list)) lists.set(list, { path, pid: toNumber(pid), isChangeable: yesOrNo(changeable), hosts: [] });
    if (host) lists.get(list)?.hosts.push(host);
  }
  return [...lists.values()];
}

export default { "allow-lists": { records: [ALLOWED_HOST] } } satisfies SourceModules;
