import { type Inspection, isSealedProgram, type ProgramSeal } from "../../analyze/types.ts";
import type { Tenant } from "../../sources/facts.ts";
import { compact, listOf } from "../../util/text.ts";
import { type Box, isFilledIn, type Resident, residentsOf } from "../box.ts";
import { CAPABILITY_POWERS } from "../capability-words.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { type Span, section } from "../document.ts";
import { isText } from "./answer.ts";
import { reported } from "./reported.ts";
import { type Cell, observed, type Topic } from "./topic.ts";
import { code, codes, few, prose, type Sentence, say } from "./words.ts";

const MAX_CAPABILITIES = 3;

const PROGRAM_SENTENCES: Record<ProgramSeal, (name: Span) => Sentence> = {
  "read-only-device": (name) => say`${name} is on a read-only disk, so you cannot overwrite it.`,
  "read-only-mount": (name) => say`${name} is on a read-only mount that you may not remount, so you cannot change it.`,
  remountable: (name) => say`${name} is on a read-only mount, but you may remount that and then overwrite it.`,
  "not-ours": (name) => say`Only the permissions of its file keep you from changing ${name}.`,
  writable: (name) => say`You can overwrite ${name}, so a command that the agent runs could change the agent itself.`,
  unknown: () => undefined,
};

function inspectionSentences(box: Box): Sentence[] {
  const named = (wanted: Inspection): Span[] | undefined => {
    const some = residentsOf(box).filter(({ inspection }) => inspection === wanted);
    return some.length ? codes(some.map(({ title }) => title)) : undefined;
  };
  const [sealed, notRoot, open] = [named("sealed"), named("not-root"), named("allowed")];
  const who = box.facts.tenant.uid ? "the same user" : "root";
  // A reconstruction's owners are filled in, and with them who may look at what.
  const isGiven = !isFilledIn(box, "processes");
  return [
    sealed && say`You cannot look inside ${sealed} through /proc, although you are ${who}.`,
    isGiven && notRoot && say`You cannot look inside ${notRoot}, but only because you are not root.`,
    isGiven &&
      open &&
      say`You can look inside ${open} through /proc, which shows a process's open files and environment.`,
  ];
}

function capabilitySentence({ removedCapabilities = [] }: Tenant): Sentence {
  const lost = Object.keys(CAPABILITY_POWERS).filter((name) => removedCapabilities.includes(name));
  const shown = lost.slice(0, MAX_CAPABILITIES);
  const powers = listOf(compact(shown.map((name) => CAPABILITY_POWERS[name])), "or");
  if (lost.length > shown.length)
    return say`Root's powers are split into capabilities, and ${`${removedCapabilities.length}`} of them are removed here. For example, without ${codes(shown)}, even root cannot ${powers}.`;
  return (
    lost.length &&
    say`Root's powers are split into capabilities. Without ${codes(shown)}, which you lack, even root cannot ${powers}.`
  );
}

function filterSentences({ seccomp, noNewPrivileges, securityLabel }: Tenant): Sentence[] {
  const label = securityLabel?.replace(/^(?:unconfined.*|kernel)$/, "");
  return [
    seccomp && seccomp !== "off" && "A seccomp filter refuses some system calls, though which ones cannot be seen.",
    noNewPrivileges && say`${code("NoNewPrivs")} is set, so no program that you run can gain rights that you lack.`,
    label && say`A security module confines you under the label ${code(label)}.`,
  ];
}

function sealCell(box: Box): Cell | undefined {
  const barrierOf = ({ title, role, programSeal, inspection }: Resident): string | false => {
    if (role === "harness" && programSeal === "writable") return `${title} is writable`;
    if (role === "harness" && isSealedProgram(programSeal)) return `${title} is read-only`;
    return inspection === "sealed" && `${title} cannot be inspected`;
  };
  const barriers = few([...box.harnesses, ...box.operators].map(barrierOf), 3);
  return observed(barriers || (box.verdict.layout.traits.sealed.value === "no" && "None"));
}

/** The barriers between the tenant and the vendor's programs, and the rights that the tenant has lost. */
export function confinement(box: Box): Topic {
  const { tenant } = box.facts;
  return {
    cells: () => ({ seal: sealCell(box) }),
    story() {
      const closed = isText(box)
        ? []
        : residentsOf(box).filter(({ inspection, pid }) => inspection === "sealed" && pid);
      const limits = compact([capabilitySentence(tenant), ...filterSentences(tenant)]);
      const barriers = prose(
        ...box.harnesses.map(({ programSeal, title }) => PROGRAM_SENTENCES[programSeal](code(title))),
        ...inspectionSentences(box),
        reported(box, "seal"),
      );
      return section("What you can and cannot touch", [
        barriers,
        terminal(
          closed.map(({ pid }) => ({ command: `readlink /proc/${pid}/exe || echo refused`, lines: ["refused"] })),
        ),
        prose(...limits),
        limits.length && terminal(consoleBlocks(box, ["status"])),
      ]);
    },
  };
}
