import type { Plan } from "../catalogue/plan.ts";
import { type Capture, withinLimits } from "../model/capture.ts";
import { redactKernelBuild } from "./text.ts";
import { mentionsTunnel, REDACTED, redactTunnels, redactUrl } from "./values.ts";

const STORED_URL = /(?<![\w+.-])[a-z][\w+.-]*:\/\/[^\s"]*/gi;
/** URLs and addresses after a masked word, where they go on with a prompt. */
const REST_OF_PROMPT =
  /(?<= <redacted>)(?: (?:[a-z]+:\/\/[^\s"]*|\d+(?:\.\d+){3}(?::\d+)?|[A-Z_]+=<redacted>|<redacted>)(?![^\s"]))+/g;
const URL_AS_PROMPT = /(?<= (?:-p|--prompt) )[a-z]+:\/\/[^\s"<]*(?:<redacted>[^\s"<]*)*(?![^\s"])/g;

function redactUrls(line: string): string {
  return line.includes("://") ? line.replace(STORED_URL, (url) => redactUrl(url)) : line;
}

function redactArguments(line: string): string {
  return redactUrls(line.replace(URL_AS_PROMPT, REDACTED).replace(REST_OF_PROMPT, ""));
}

/** The sources that an earlier release masked less strictly. Each function leaves today's lines as they are. */
const REDACT_AGAIN: Record<string, (line: string, plan: Plan) => string> = {
  "kernel-version": redactKernelBuild,
  cmdline: redactUrls,
  processes: redactArguments,
  environment: redactUrls,
};

/** Masks what an earlier release stored, and today's rules would not. */
export function redactStored(capture: Capture, plan: Plan): Capture {
  const sources = { ...capture.sources };
  for (const [id, source] of Object.entries(sources)) {
    const redact = Object.hasOwn(REDACT_AGAIN, id) ? REDACT_AGAIN[id] : undefined;
    let lines = redact ? source.lines?.map((line) => redact(line, plan)) : source.lines;
    if (lines?.some(mentionsTunnel)) lines = lines.map(redactTunnels);
    if (lines !== source.lines) sources[id] = withinLimits({ ...source, lines });
  }
  return { ...capture, sources };
}
