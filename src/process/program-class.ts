import { probes } from "../catalogue/probes.ts";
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
  // A distribution's init is in /sbin, so /init is a custom one.
  if (word === "/init") return "custom";
  const name = programName(word);
  return CLASSES.find(([, names]) => globAny(names, name))?.[0] ?? "custom";
}

/** Whether it is a daemon that distributions ship, and so neither a harness nor a control agent. */
export function isStockService(word: string): boolean {
  return globAny(probes.processes.services, programName(word));
}
