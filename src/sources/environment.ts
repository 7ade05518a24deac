import { probes } from "../catalogue/probes.ts";
import type { Sources } from "../model/records.ts";
import { globAny } from "../util/glob.ts";
import { splitOnce } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import { isShellSafe, type Show } from "./shared/shown.ts";

export interface Variable {
  name: string;
  /** Stored only for allow-listed variables and for empty ones. */
  value?: string;
}

export function environmentFacts(sources: Sources): Variable[] {
  return sources.lines("environment").map((line) => {
    const [name, value] = splitOnce(line, "=");
    return { name, value };
  });
}

export function credentialVariables(environment: readonly Variable[]): string[] {
  return environment
    .filter(({ name, value }) => value !== "" && globAny(probes.inference.credentialVariables, name))
    .map(({ name }) => name);
}

export function proxyVariables(environment: readonly Variable[]): Variable[] {
  return environment.filter(({ name, value }) => probes.inference.proxyVariables.includes(name) && value !== "");
}

const showVariables: Show = ({ sources, quoted }) => {
  const names = environmentFacts(sources)
    .flatMap(({ name }) => (quoted.includes(name) && isShellSafe(name) ? name : []))
    .sort();
  const settings = quoted.filter((text) => /^\w+=[\w-]+$/.test(text));
  return [
    { command: `env | cut -d= -f1 | grep -xE '${names.join("|")}' | sort`, lines: names },
    ...settings.map((setting) => ({ command: `env | grep -x ${setting}`, lines: [setting] })),
  ];
};

export default { environment: { lines: "setting", show: showVariables } } satisfies SourceModules;
