import { parseKernelBuild } from "../../formats/kernel-build.ts";
import type { Facts } from "../../sources/facts.ts";
import type { InstalledProgram } from "../../sources/software.ts";
import { compact, listOf, someOf, unique } from "../../util/text.ts";
import { type Box, isFilledIn } from "../box.ts";
import { type Block, section, table } from "../document.ts";
import { observed, type Topic } from "./topic.ts";
import { code, prose, type Sentence, say } from "./words.ts";

function namesOf({ software }: Facts, wanted: InstalledProgram["kind"]): string[] {
  const programs = software.programs.filter(({ kind }) => kind === wanted);
  return unique(programs.map(({ name, version }) => compact([name, version]).join(" ")));
}

function installedSentence(names: readonly string[]): Sentence {
  return names.length && `${listOf(names)} ${names.length > 1 ? "are" : "is"} installed.`;
}

function browserSentences({ facts }: Box): Sentence[] {
  const { names, vncPort, browser } = facts.desktop;
  return [
    names.length && `A graphical desktop is running (${names.join(" on ")}).`,
    vncPort && `The screen is shared over VNC, on port ${vncPort}.`,
    browser &&
      say`The browser ${code(browser.name)} is running${browser.isUnsandboxed && ", with its own sandbox turned off"}.`,
    browser?.debuggingPort &&
      `Its debugging port is ${browser.debuggingPort}, and whatever connects there controls the browser and its logins.`,
  ];
}

/** What the tenant has the permission to use. Each is false only if that was looked for. */
export function usableHardware({
  facts,
  coverage,
}: Pick<Box, "facts" | "coverage">): Record<string, boolean | undefined> {
  const mayUse = (files: Facts["runtimeSockets"], wasSought: boolean): boolean | undefined => {
    if (files.some(({ isWritable }) => isWritable)) return true;
    return wasSought && files.every(({ isWritable }) => isWritable === false) ? false : undefined;
  };
  const sawDevices = coverage.isComplete("accelerators");
  const { accelerators, runtimeSockets, environment, software } = facts;
  // Podman needs no daemon, and DOCKER_HOST may name one elsewhere.
  const hasOtherWay =
    environment.some(({ name }) => name === "DOCKER_HOST") || software.programs.some(({ name }) => name === "Podman");
  return {
    Docker: mayUse(runtimeSockets, sawDevices && coverage.sawAllInReach("runtime-sockets") && !hasOtherWay),
    KVM: mayUse(
      accelerators.filter(({ path }) => path === "/dev/kvm"),
      sawDevices,
    ),
    "a GPU": mayUse(
      accelerators.filter(({ path }) => path !== "/dev/kvm"),
      sawDevices,
    ),
  };
}

function hardwareSentences(box: Box): Sentence[] {
  const usable = Object.entries(usableHardware(box));
  const named = (wanted: boolean): string[] => usable.flatMap(([name, value]) => (value === wanted ? name : []));
  return [
    named(true).length && `Your permissions let you use ${listOf(named(true))}.`,
    named(false).length && box.origin === "live" && `You have no access to ${listOf(named(false), "or")}.`,
  ];
}

function kernelSentence(box: Box): Sentence {
  // gVisor makes its build string up.
  if (isFilledIn(box, "kernel-version") || box.verdict.containers.some(({ id }) => id === "gvisor")) return undefined;
  const { distribution, builder, compiler, date } = parseKernelBuild(box.facts.machine.kernelBuild ?? "");
  const how = compact([date && ` on ${date}`, compiler && ` with ${compiler}`]).join(",");
  if (distribution) return `${distribution} built the kernel${how}.`;
  if (builder) return say`The kernel was built by ${code(builder)}${how}.`;
  return how && `The kernel was built${how}.`;
}

function imageSentences({ software: { image } }: Facts): Sentence[] {
  const { base, baseDate, packagesDate } = image;
  return [
    base && `The system starts from ${base}${baseDate ? ` of ${baseDate}` : ""}.`,
    packagesDate && `The system's packages were last changed on ${packagesDate}.`,
  ];
}

/** What is installed, what hardware can be used, and who built the system. */
export function software(box: Box): Topic {
  const { facts } = box;
  const runtimes = namesOf(facts, "runtime");
  return {
    cells: () => ({ software: observed(someOf([...runtimes, ...namesOf(facts, "browser")], 6)) }),
    story: () =>
      section("What is installed", [
        prose(
          installedSentence([...runtimes, ...namesOf(facts, "browser"), ...namesOf(facts, "container-tool")]),
          ...browserSentences(box),
          ...hardwareSentences(box),
        ),
        prose(kernelSentence(box), ...imageSentences(facts)),
      ]),
  };
}

/** For --full. */
export function softwareTable({ facts }: Box): Block {
  const rows = facts.software.programs.map(({ name, version = "", path = "" }) => [name, version, path]);
  return table(["Program", "Version", "Where"], rows);
}
