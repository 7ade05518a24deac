import { probes } from "../catalogue/generated/probes.ts";
import { globAny } from "../util/glob.ts";
import { baseName } from "../util/text.ts";

const { inits, shells, utilities, logins, jailLaunchers, interpreters, packageRunners } = probes.processes;

export type ProgramClass = "init" | "shell" | "utility" | "login" | "jail" | "interpreter" | "runner" | "custom";

const CLASSES: [ProgramClass, string[]][] = [
  ["init", inits],
  ["shell", shells],
  ["utility", utilities],
  ["login", logins],
  ["jail", jailLaunchers],
  ["interpreter", interpreters],
  ["runner", packageRunners],
];

/** The program's name in a path or a process title: `-bash` and `sshd:` are bash and sshd. */
export function programName(word: string): string {
  return baseName(word).replace(/^-|:$/g, "");
}

export function classifyProgram(word: string): ProgramClass {
  // Distributions keep theirs in /sbin.
  if (word === "/init") return "custom";
  const name = programName(word);
  return CLASSES.find(([, names]) => globAny(names, name))?.[0] ?? "custom";
}

/** A distribution's own daemon. It is no harness and no operator. */
export function isStockService(word: string): boolean {
  return globAny(probes.processes.services, programName(word));
}
