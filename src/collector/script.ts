import type { Plan } from "../catalogue/plan.ts";
import { probes, SOURCE_IDS, type SourceId, SPECS } from "../catalogue/probes.ts";
import { CONTENTS_SECTION } from "../input/collector-output.ts";
import { SEARCH_STRINGS } from "../process/endpoints.ts";
import { SCALE_LIMITS } from "../process/vocabulary.ts";
import { LIMITS } from "../util/limits.ts";
import { awkCall, awkString, globsToRegex, hiddenFromSearch } from "./awk-text.ts";
import { AWK_FUNCTIONS } from "./generated/awk.ts";
import { SHELL_READERS } from "./sections.ts";

/** Limits that only the shell collector has. Sections are counted in bytes, and commands in characters. */
const SHELL_LIMITS = {
  /** With its headers, compact output stays under 10 kB. */
  compactOutput: 8000,
  compactRefusals: 300,
  compactSection: 2600,
  fullSection: 200_000,
  compactCommand: 160,
  compactProcesses: 14,
  fullCommand: 1000,
  fileLines: 20_000,
  sourceLineLength: LIMITS.sourceLineLength,
};

const HEADER = `# guestscope collector. Give what it prints to: guestscope report FILE
# It only reads: no network, no writes, no sudo. Secrets are masked before they
# are printed. It needs awk and the usual tools, and BusyBox has them all.`;

/** The limits, allow-lists and signatures, as the awk functions expect them. */
export function awkSettings(plan: Plan): string[] {
  const { desktops: _desktops, ...classes } = probes.processes;
  const { credentialVariables, trustVariables, stockBundles, runtimes, mainCrates, vocabulary } = probes.inference;
  const { limits, remoteFileSystems, automountFileSystems, programFolders, timelineTiers, cpuinfoKeys } =
    probes.collection;
  const { publicWords, logLines, programNames, bystanders } = plan;
  const filters = SOURCE_IDS.flatMap((id) => [
    // The kernel log's keep list is already part of logLines.
    [`${id} keep`, id === "kernel-log" ? undefined : SPECS[id].keep],
    [`${id} drop`, SPECS[id].drop],
  ]);
  const lists: Record<string, string[] | undefined> = {
    ...Object.fromEntries(Object.entries(probes.redaction).filter(([name]) => AWK_FUNCTIONS.includes(`"${name}"`))),
    ...classes,
    ...Object.fromEntries(filters),
    privilegedGroups: probes.access.privilegedGroups,
    credentialVariables,
    trustVariables,
    stockBundles,
    remoteFileSystems,
    automountFileSystems,
    publicWords,
    logLines,
    programNames,
    signatureBuildWords: plan.buildWords,
    bystanders: bystanders.flatMap((pattern) => [pattern, `${pattern} *`]),
  };
  return [
    ...Object.entries({ ...limits, ...SCALE_LIMITS, ...SHELL_LIMITS }).map(
      ([name, limit]) => `LIMIT["${name}"] = ${limit}`,
    ),
    ...Object.entries(lists).flatMap(([name, globs]) =>
      globs ? `LIST["${name}"] = ${awkString(globsToRegex(globs))}` : [],
    ),
    `SOUGHT = ${hiddenFromSearch(SEARCH_STRINGS)}`,
    ...Object.entries(runtimes).map(
      ([name, signs], i) => `RUNTIME[${i + 1}] = "${name}"; RUNTIME_SIGN[${i + 1}] = ${awkString(signs.join(","))}`,
    ),
    'for (i = 1; i in RUNTIME; i++) RUNTIME_SIGNS = RUNTIME_SIGNS "," RUNTIME_SIGN[i]',
    ...Object.entries(vocabulary).map(
      ([sign, words], i) => `SIGN[${i + 1}] = "${sign}"; SIGN_WORDS[${i + 1}] = ${awkString(words.join(","))}`,
    ),
    'for (i = 1; i in SIGN; i++) VOCABULARY = VOCABULARY "," SIGN_WORDS[i]',
    `NODE_MODULES = ${awkString(probes.collection.nodeModules.join("|"))}`,
    `MAIN_CRATES = ${awkString(mainCrates.join(","))}`,
    `PROGRAM_FOLDERS = ${awkString(programFolders.join(" "))}`,
    ...Object.entries(cpuinfoKeys).map(([name, keys]) => `CPU_KEYS["${name}"] = ${awkString(keys.join(","))}`),
    `TIMELINE_TIERS = ${awkString(timelineTiers.join(","))}`,
  ];
}

function section(id: string, statement = ""): string[] {
  return [`start("${id}")`, statement, "finish()"];
}

/** The shell collector: one awk command for POSIX sh, made from the same lists as the live scan. */
export function collectorScript(plan: Plan, isCompact: boolean): string {
  const priorityOf = (id: SourceId): number => SPECS[id].compact ?? 0;
  const readable = SOURCE_IDS.filter((id) => SHELL_READERS[id]);
  const ids = isCompact ? readable.filter(priorityOf).sort((a, b) => priorityOf(a) - priorityOf(b)) : readable;
  const batched = ids.filter((id) => SHELL_READERS[id]?.isBatched).flatMap((id) => SPECS[id].paths);
  const boundary = (word: string): string => `print "@@ guestscope 1 ${word} ${isCompact ? "compact" : "full"} " NOW`;
  const main = [
    ...awkSettings(plan),
    `COMPACT = ${isCompact ? 1 : 0}; BUDGET = LIMIT["compactOutput"]`,
    "prepare_text(); prepare_box()",
    boundary("begin"),
    ...section(CONTENTS_SECTION, awkCall("row", [...ids, "refused-paths"])),
    awkCall("fetch_files", batched),
    ...ids.flatMap((id) => section(id, SHELL_READERS[id]?.statement(SPECS[id], plan))),
    // The refused paths get a budget of their own. Without them, any refusal would put its whole source in doubt.
    'BUDGET += LIMIT["compactRefusals"]',
    ...section("refused-paths", "read_refused_paths()"),
    boundary("end"),
  ];
  return `${HEADER}\nLC_ALL=C awk '\n${AWK_FUNCTIONS}BEGIN {\n${main.map((line) => `  ${line}\n`).join("")}}\n'\n`;
}
