import { classifyProgram } from "./program-class.ts";

interface TreeNode {
  pid?: number;
  ppid?: number;
  name: string;
}

export interface Relatives<T> {
  /** Nearest first. */
  ancestors: T[];
  /** Started from outside the PID namespace: their parent shows as 0. */
  outsiders: T[];
  /** PID 1, the ancestors, the outsiders, and the children of those that run a custom program. */
  near: T[];
}

export function ancestorsOf<T extends TreeNode>(start: T | undefined, byPid: ReadonlyMap<unknown, T>): T[] {
  const chain = new Set<T>();
  const parentOf = (node: T | undefined): T | undefined => (node?.ppid ? byPid.get(node.ppid) : undefined);
  for (let node = parentOf(start); node && node !== start && !chain.has(node); node = parentOf(node)) chain.add(node);
  return [...chain];
}

/** The processes and all of their ancestors. Each is visited once, however long a chain they share. */
export function withAncestors<T extends TreeNode>(starts: readonly T[], byPid: ReadonlyMap<unknown, T>): Set<T> {
  const all = new Set(starts);
  for (const { ppid } of all) {
    const parent = ppid ? byPid.get(ppid) : undefined;
    if (parent) all.add(parent);
  }
  return all;
}

/** Those of `some` that do not descend from another of them. */
export function topmost<T extends TreeNode>(some: readonly T[], processes: readonly T[]): T[] {
  const children = new Map<unknown, T[]>();
  for (const node of processes) {
    if (!children.has(node.ppid)) children.set(node.ppid, []);
    if (node.ppid) children.get(node.ppid)?.push(node);
  }
  const below = new Set(some.flatMap(({ pid }) => children.get(pid) ?? []));
  for (const { pid } of below) for (const child of children.get(pid) ?? []) below.add(child);
  return some.filter((node) => !below.has(node));
}

/** The processes most likely to be a control agent or harness. Collection and analysis must agree on this set. */
export function relativesOf<T extends TreeNode>(processes: readonly T[], selfPid: number | undefined): Relatives<T> {
  const byPid = new Map(processes.map((node) => [node.pid, node]));
  const self = selfPid === undefined ? undefined : byPid.get(selfPid);
  const ancestors = ancestorsOf(self, byPid);
  const outsiders = processes.filter(({ pid, ppid }) => ppid === 0 && pid !== 1);
  const core = [...processes.filter(({ pid }) => pid === 1), ...ancestors, ...outsiders].filter(
    (node) => node !== self,
  );
  // The name `init` does not say whether it is the distribution's or a custom one.
  const mayBeCustom = ({ name }: T): boolean =>
    name === "init" || ["custom", "interpreter"].includes(classifyProgram(name));
  const parents = new Set(core.filter(mayBeCustom).map(({ pid }) => pid));
  const children = processes.filter((node) => node !== self && node.ppid !== undefined && parents.has(node.ppid));
  return { ancestors, outsiders, near: [...new Set([...core, ...children])] };
}
