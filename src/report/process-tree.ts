import { ancestorsOf, withAncestors } from "../process/tree.ts";
import { isCustom, type Process } from "../sources/processes.ts";
import { compact, unique } from "../util/text.ts";
import { type Box, residentsOf } from "./box.ts";
import type { Block } from "./document.ts";

const MAX_IN_TREE = 30;

/** The whole tree if it is short. Otherwise the scan, the residents and their ancestors, then other custom programs. */
export function processTree(box: Box): Block {
  const { list, selfPid, total = list.length } = box.facts.processes;
  const byPid = new Map(list.map((process) => [process.pid, process]));
  const roleOf = (process: Process): string | undefined => {
    if (process.pid !== undefined && process.pid === selfPid) return "this scan";
    return residentsOf(box).find((resident) => resident.process === process)?.role;
  };
  const leading = withAncestors(list.filter(roleOf), byPid);
  const shown = new Set(
    unique([...leading, ...(list.length > MAX_IN_TREE ? list.filter(isCustom) : list)]).slice(0, MAX_IN_TREE),
  );
  const nodes = list.filter((process) => shown.has(process));
  const parents = new Map(nodes.map((node) => [node, ancestorsOf(node, byPid).find((above) => shown.has(above))]));
  const draw = (process: Process, lead: string, below: string): string[] => {
    const children = nodes.filter((node) => parents.get(node) === process);
    const role = roleOf(process);
    return [
      lead + compact([process.pid, role && `[${role}]`, process.args ?? process.name]).join(" "),
      ...children.flatMap((child, i) =>
        i < children.length - 1 ? draw(child, `${below}├─ `, `${below}│  `) : draw(child, `${below}└─ `, `${below}   `),
      ),
    ];
  };
  const rest = total - nodes.length;
  const lines = nodes.filter((node) => !parents.get(node)).flatMap((root) => draw(root, "", ""));
  return { type: "drawing", lines: compact([...lines, rest > 0 && `and at least ${rest} more`]) };
}
