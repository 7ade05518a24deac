import { isLiteral } from "../util/glob.ts";
import { compact } from "../util/text.ts";
import type { Plan } from "./plan.ts";
import { probes, type SourceSpec } from "./probes.ts";

const HOMES_NOTE = "the names in /home, since ~ is $HOME, /root and /home/*";

/** The lists that a source's `reads` may name in braces. */
function namedLists({ paths }: SourceSpec, { markers, credentials }: Plan): Record<string, string[]> {
  const { programFolders, skillFolders, shippedRoots, rootManifests } = probes.collection;
  const { trustVariables, stockBundles } = probes.inference;
  const { rootFiles, rootPath, unitFolders, crontabs, rootCrontabs } = probes.access;
  const systemBundles = stockBundles.filter(isLiteral);
  return {
    paths,
    markers,
    credentials,
    programFolders,
    skillFolders,
    shippedRoots,
    rootManifests,
    rootFiles,
    rootPath,
    unitFolders,
    crontabs: [...crontabs, ...rootCrontabs],
    trustVariables,
    systemBundles,
    systemFolders: probes.kit.systemFolders,
    browserFolders: probes.software.browserFolders,
    imageBuilders: Object.keys(probes.software.imageBuilders),
  };
}

function defaultReads({ read, attributes = {}, argv = [], when }: SourceSpec): string[] {
  if (read === "command") return compact([when, `runs ${argv.join(" ")}`]);
  const files = Object.values(attributes).flatMap(({ file }) => (file === "." ? [] : file));
  return files.length ? ["{paths}", `(${files.join(", ")})`] : ["{paths}"];
}

/** Everything that a scan opens or runs for a source. `{paths}/.git` is expanded once for each item of `paths`. */
export function readsOf(spec: SourceSpec, plan: Plan): string[] {
  const lists = namedLists(spec, plan);
  return (spec.reads ?? defaultReads(spec)).flatMap((entry) => {
    const [placeholder, name = ""] = /\{(\w+)\}/.exec(entry) ?? [];
    const items = lists[name];
    if (!placeholder || !items) return entry;
    if (entry.includes(" ")) return entry.replace(placeholder, items.join(", "));
    const paths = items.map((item) => entry.replace(placeholder, item));
    return paths.some((path) => path.startsWith("~")) ? [...paths, HOMES_NOTE] : paths;
  });
}
