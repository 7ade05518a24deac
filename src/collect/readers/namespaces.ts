import type { SourceSpec } from "../../catalogue/generated/source-specs.ts";
import type { Lines, ReadContext } from "../read-context.ts";

export function readNamespaces({ files }: ReadContext, { paths }: SourceSpec): Lines {
  const links = paths.flatMap((path) => files.link(path).value ?? []);
  return links.length ? links : undefined;
}
