import type { Plan } from "../catalogue/plan.ts";
import type { Sources } from "../model/records.ts";
import { redactKernelBuild } from "../redact/text.ts";
import { compact } from "../util/text.ts";
import type { SourceModules } from "./shared/module.ts";
import type { Show } from "./shared/shown.ts";

export interface KernelFacts {
  /** As `uname -r` prints it. */
  kernelRelease?: string;
  /** The upstream version at the start of the release, such as `6.1.0`. */
  kernelVersion?: string;
  /** The line of /proc/version, with the builder masked. */
  kernelBuild?: string;
}

function redactedBuild(lines: string[], plan: Plan): string[] {
  return lines.slice(0, 1).map((line) => redactKernelBuild(line, plan));
}

export function kernelFacts(sources: Sources): KernelFacts {
  const build = sources.first("kernel-version");
  const kernelRelease = sources.first("kernel-release") ?? /^Linux version (\S+)/.exec(build ?? "")?.[1];
  // 5.15.167.4-microsoft-standard-WSL2
  const kernelVersion = /^\d+\.\d+(?:\.\d+)?/.exec(kernelRelease ?? "")?.[0];
  return { kernelRelease, kernelVersion, kernelBuild: build };
}

/** `uname -a` lacks the builder, so a build string without one is shown as uname prints it. */
const showBuild: Show = ({ sources }) => {
  const { kernelBuild = "" } = kernelFacts(sources);
  const [, release, rest = ""] = /^Linux version (\S+) (.*)/.exec(kernelBuild) ?? [];
  if (rest.startsWith("(")) return [{ command: "cat /proc/version", lines: [kernelBuild] }];
  if (!rest.startsWith("#")) return [];
  const version = rest.replace(/(?: (?:x86_64|aarch64|unknown|GNU\/Linux|Linux))+$/, "");
  return [{ command: "uname -srv", lines: [`Linux ${release} ${version}`] }];
};

export default {
  "kernel-release": {
    lines: "label",
    show: ({ sources }) => [{ command: "uname -r", lines: compact([kernelFacts(sources).kernelRelease]) }],
  },
  "kernel-version": { lines: "label", filter: redactedBuild, show: showBuild },
} satisfies SourceModules;
