import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { Anonymizer } from "../privacy/anonymize.ts";
import type { SarifContext } from "../report/check/sarif.ts";
import { type PolicyFile, sarifLocator } from "../report/check/sarif-locations.ts";
import { realPathOf } from "./output.ts";

declare const GUESTSCOPE_VERSION: string;

/** Relative where the file is under the working directory, which in CI is the repository. */
function uriOf(path: string, anonymizer?: Anonymizer): string {
  // GitHub does not show a result whose file is a symbolic link.
  const file = realPathOf(path);
  const inside = relative(".", file);
  const shown = (name: string): string => anonymizer?.fileName(name) ?? name;
  if (inside.split(sep)[0] === ".." || isAbsolute(inside)) return pathToFileURL(shown(file)).href;
  return shown(inside).split(sep).map(encodeURIComponent).join("/");
}

/** `policy.uri` and `baseline` are paths as they were typed. */
export function sarifContext(policy?: PolicyFile, baseline?: string, anonymizer?: Anonymizer): SarifContext {
  return {
    version: GUESTSCOPE_VERSION,
    locationOf: sarifLocator(
      policy && { ...policy, uri: uriOf(policy.uri, anonymizer) },
      baseline && uriOf(baseline, anonymizer),
    ),
    // A path with stand-ins lies nowhere, and making it relative could bring real folders' names back.
    identityOf: (input) => (anonymizer ? input : relative(".", input)).split(sep).join("/") || ".",
  };
}
