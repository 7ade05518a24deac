import { splitWords } from "../../util/text.ts";
import type { LineReader } from "./parse-context.ts";
import { type PsRow, recordProcess } from "./ps.ts";

const BRANCH = /^[\s│|]*(?:[├└`+][─-]+[┬>]?|\\_) */;
const NUMBERED = /^(?:PID[ =]?(\d{1,7})(?: *[:—–-] +| +)|\[(\d{1,7})\] +)(.+)/;
const NUMBER_AFTER = /^(\S+(?: [-/]\S+)*) +\((?:PID|pid)[ =]?(\d{1,7})\)/;
const PSTREE_NODE = /([A-Za-z_][\w.@:-]*)\((\d{1,7})\)/g;
const MAX_ARGUMENTS = 200;

/** A command line, not a description of one: a path, or a plain name with flags, paths or up to one subcommand. */
function asArgv(text: string): string[] | undefined {
  const argv = splitWords(text.replace(/`/g, "").split(/ {3,}| \(| [—–-] /)[0] ?? "");
  const [program = "", ...rest] = argv;
  const isPlain = rest.length < 2 || rest.some((word) => /^[-/]/.test(word));
  const isProgram = /^(?:\.?\/[\w./@+-]+|[a-z][\w.@+-]*)$/.test(program);
  return isProgram && isPlain && !/^(?:is|was|has|runs|and|the)$/.test(program) ? argv : undefined;
}

function nodesIn(text: string, isInTree: boolean): { pid?: string; argv: string[] }[] {
  const label = text.replace(BRANCH, "");
  if (/^[\w.@:-]+\(\d+\)(?:[─-]|$)/.test(label))
    return Array.from(label.matchAll(PSTREE_NODE), ([, name = "", pid]) => ({ pid, argv: [name] }));
  const [, first, second, command] = NUMBERED.exec(label) ?? [];
  const [, named, after] = NUMBER_AFTER.exec(label) ?? [];
  const pid = first ?? (isInTree || second === "1" ? second : undefined) ?? after;
  const argv = pid || (isInTree && label !== text) ? asArgv(command ?? named ?? label) : undefined;
  return argv ? [{ pid, argv }] : [];
}

/** `init(1)─┬─sshd(412)`, from pstree or drawn by hand. It must start with a PID, unlike other diagrams. */
export function drawnTree(above: readonly (PsRow & { column: number })[] = []): LineReader {
  return (text, context) => {
    const last = above.at(-1);
    const more = text.replace(/^[│| ]+/, "");
    if (last && more.startsWith("--") && last.argv.length < MAX_ARGUMENTS) {
      last.argv.push(...splitWords(more));
      context.next = drawnTree(above);
      return recordProcess(last, context.builder);
    }
    if (!last && !context.expects(["pstree"])) return false;
    const nodes = nodesIn(text.slice(0, 2000), last !== undefined || context.steps.length > 0);
    let path = above;
    for (const node of nodes) {
      const column = context.raw.indexOf(nodes.length > 1 ? `${node.argv[0]}(${node.pid})` : text.replace(BRANCH, ""));
      const parents = path.filter((parent) => parent.column < column);
      const row = { ...node, ppid: parents.at(-1)?.pid, column };
      recordProcess(row, context.builder);
      path = [...parents, row];
    }
    if (nodes.length) context.next = drawnTree(path);
    return nodes.length > 0;
  };
}
