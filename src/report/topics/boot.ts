import { isContained, type Milestone, milestones, restoreOf, startOf } from "../../analyze/timeline.ts";
import type { Facts } from "../../sources/facts.ts";
import { compact, count } from "../../util/text.ts";
import { formatSeconds } from "../../util/units.ts";
import type { Box } from "../box.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { type Block, section } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { inferred, observed, type Reading, type Topic } from "./topic.ts";
import { code, notSeen, prose, type Sentence, say } from "./words.ts";

/** A container that started later than this was not booted with its host, so the delay is not reported. */
const SAME_START_SECONDS = 120;

const MILESTONE_WORDS: Record<Milestone["id"], string> = {
  init: "to init",
  harness: "to the harness",
  "started-up": "to finish booting",
};

const RESTORE_WORDS = {
  certain: {
    start: "Restored from a snapshot",
    when: "before the snapshot",
    caveat: "Those times belong to the boot before the snapshot, and say nothing of this start.",
  },
  possible: {
    start: "Restored, or its clock was set",
    when: "perhaps before a snapshot",
    caveat: "If it was restored, those times belong to the boot before the snapshot.",
  },
};

function timingsOf({ facts, harnesses }: Box): Milestone[] {
  const all = milestones(facts, harnesses[0]?.pid);
  // In a container systemd times only itself.
  const userspace = facts.boot.systemd?.phases.find(({ name }) => name === "userspace");
  if (!userspace || all.some(({ id }) => id === "started-up")) return all;
  return [{ id: "started-up", seconds: userspace.seconds }, ...all];
}

function brief({ id, seconds }: Milestone): string {
  return `${formatSeconds(seconds)} ${MILESTONE_WORDS[id]}`;
}

function bootReading(box: Box, [first]: readonly Milestone[]): Reading {
  const { facts } = box;
  const restore = restoreOf(facts);
  if (restore === "possible") return [first ? brief(first) : "Not seen", RESTORE_WORDS.possible.start];
  if (restore)
    return first ? [brief(first), "The snapshot's time, not this start's"] : ["Not seen", "Restored from a snapshot"];
  if (facts.boot.countsRestores) return [first ? brief(first) : "Not seen", "A cold boot, not a snapshot"];
  if (first) return [brief(first), isContained(facts) ? "From the container's start" : "From the kernel's start"];
  return isContained(facts) ? ["Not seen", "The kernel booted before the container"] : notSeen(box, "kernel-log");
}

function restoreSentence({ boot: { restores, countsRestores, clockGapSeconds } }: Facts): Sentence {
  if (restores)
    return `This VM did not simply boot. It has been restored at least ${restores === 1 ? "once" : count(restores, "time")} from a snapshot, a saved copy of a running VM's memory.`;
  const jump = clockGapSeconds && `The clock jumped by ${formatSeconds(clockGapSeconds)} after boot`;
  if (countsRestores)
    return `This VM was booted cold, and not restored from a snapshot. A restore would have raised an interrupt, and its count is 0.${jump ? ` ${jump}, so it was set.` : ""}`;
  return (
    jump &&
    `${jump}. Either it was set, or the box was restored from a snapshot, a saved copy of a running VM's memory.`
  );
}

function timingSentence({ id, seconds }: Milestone, facts: Facts): string {
  const time = formatSeconds(seconds);
  if (id === "init") return `The kernel took ${time} to start init, its first program.`;
  if (id === "harness")
    return `The harness started ${time} after the ${isContained(facts) ? "container" : "kernel"} did.`;
  const phases = facts.boot.systemd?.phases.map(({ name }) => name) ?? [];
  return phases.includes("kernel") ? `The whole boot took ${time}.` : `systemd took ${time} to start its services.`;
}

function timeline(timings: readonly Milestone[]): Block {
  const marks = timings.map(({ id, seconds }) => ({ label: `Time ${MILESTONE_WORDS[id]}`, seconds }));
  return { type: "timeline", marks: marks.length > 1 ? marks : [] };
}

/** How the box started, how long that took, and what is known of its life. */
export function boot(box: Box): Topic {
  const { facts } = box;
  const { restores, countsRestores, systemd, initSeconds } = facts.boot;
  const timings = timingsOf(box);
  const restore = restoreOf(facts);
  const words = restore && RESTORE_WORDS[restore];
  const start = words?.start ?? (countsRestores && "A cold boot");
  const times = timings.map(brief).join(", ");
  return {
    readings: () => ({ "Boot time": [bootReading(box, timings)] }),
    cells: () => ({
      boot: observed(times && words ? `${times}, ${words.when}` : times),
      lifecycle: inferred(start) ?? reportedCell(box, "lifecycle"),
    }),
    story() {
      const mode = compact(
        facts.processes.list.map(({ args }) => /--session-mode[ =]resume\b/.exec(args ?? "")?.[0]),
      )[0];
      const delay = isContained(facts) && startOf(facts, 1);
      return section("How it starts", [
        prose(
          restoreSentence(facts),
          timings.length &&
            delay &&
            delay < SAME_START_SECONDS &&
            `The container started ${formatSeconds(delay)} after the kernel.`,
          ...timings.map((timing) => timingSentence(timing, facts)),
          ...facts.boot.doubtfulPhases.map(
            ({ name, seconds }) =>
              `systemd also reports ${formatSeconds(seconds)} of ${name}, which is too long to be true.`,
          ),
          systemd?.isStillBooting && "systemd had not finished booting.",
        ),
        terminal([
          ...(countsRestores ? consoleBlocks(box, ["interrupts"]) : []),
          ...(initSeconds && !isContained(facts) && !systemd
            ? consoleBlocks(box, ["kernel-log"], ["as init process"])
            : []),
          ...(restores && !countsRestores ? consoleBlocks(box, ["kernel-log"], ["virtual machine fork"]) : []),
          ...consoleBlocks(box, ["systemd-analyze"]),
        ]),
        timeline(timings),
        prose(
          timings.length && words?.caveat,
          restore === "certain" && "Many boxes can start from one snapshot, and they begin with the same memory.",
          mode && say`${code(mode)} in a process's arguments says that this boot carries on an earlier session.`,
          reported(box, "lifecycle"),
        ),
      ]);
    },
  };
}
