import { analyzeCapture } from "../analyze/analyze.ts";
import { planFor } from "../catalogue/plan.ts";
import type { Catalogue } from "../catalogue/types.ts";
import type { Capture, Source } from "../model/capture.ts";
import { redactKernelBuild } from "../redact/text.ts";
import { someOf } from "../util/text.ts";
import { standInsFor } from "./stand-ins.ts";

/** What anonymizing must not change: the verdict, the signals behind it, the findings and the number of roles. */
function fingerprint(capture: Capture, catalogue: Catalogue): string {
  const { stack, layout, findings, roles } = analyzeCapture(capture, catalogue);
  const claims = [stack.vmm, ...stack.containers, ...stack.platforms, layout.claim];
  return JSON.stringify([
    claims.map(({ id, confidence, evidence }) => [id, confidence, evidence.map(({ signal }) => signal)]),
    findings.raised.map(({ id }) => id),
    [roles.operators.length, roles.harnesses.length],
  ]);
}

function withStandIns(capture: Capture, standIns: ReadonlyMap<string, string>): Capture {
  const names = [...standIns.keys()].sort((a, b) => b.length - a.length).map((name) => name.replace(/[^\w]/g, "\\$&"));
  // Match whole words, but not a record's key (`name=`) or the start of a longer number (`name.1`).
  const pattern = new RegExp(`(?<![A-Za-z0-9])(?:${names.join("|") || "(?!)"})(?![A-Za-z0-9=]|\\.\\d)`, "gi");
  const replace = (text: string): string => text.replace(pattern, (name) => standIns.get(name.toLowerCase()) ?? name);
  const sources = Object.entries(capture.sources).map(([id, source]): [string, Source] => [
    id,
    { ...source, lines: source.lines?.map(replace), note: source.note && replace(source.note) },
  ]);
  return { ...capture, sources: Object.fromEntries(sources) };
}

/**
 * Returns the capture with a stand-in for each private name. If the verdict depends on a name, the stand-in keeps its
 * first word (`acme-1234` becomes `acme-host1`). If that is not enough, the name belongs to the platform and is kept.
 */
export function anonymize(capture: Capture, catalogue: Catalogue): Capture {
  const build = capture.sources["kernel-version"];
  // A capture made by an older release may still name the user and host that built the kernel.
  const lines = build?.lines?.map((line) => redactKernelBuild(line, planFor(catalogue)));
  const original =
    build && lines ? { ...capture, sources: { ...capture.sources, "kernel-version": { ...build, lines } } } : capture;
  const wanted = fingerprint(original, catalogue);
  const isHarmless = (standIns: ReadonlyMap<string, string>): boolean =>
    fingerprint(withStandIns(original, standIns), catalogue) === wanted;

  let standIns = standInsFor(original, catalogue);
  const kept: string[] = [];
  if (!isHarmless(standIns)) {
    const chosen = new Map<string, string>();
    for (const [name, standIn] of standIns) {
      const prefixed = /^[a-z]+[-_.]/.test(name) ? name.replace(/(?<=[-_.]).*/, standIn) : standIn;
      const fitting = [standIn, prefixed].find((candidate) => isHarmless(new Map([...chosen, [name, candidate]])));
      if (fitting) chosen.set(name, fitting);
      else kept.push(name);
    }
    standIns = chosen;
  }
  const exceptions = kept.length ? `, apart from ${someOf(kept)}, on which a verdict rests` : "";
  const note = `Host names, users, home and repository paths, private domains and public addresses are stand-ins${exceptions}.`;
  return { ...withStandIns(original, standIns), notes: [...(capture.notes ?? []).slice(0, 99), note] };
}
