import { redactKernelBuild } from "../../../redact/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import { once, oneLineFile, type PastedBySource } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";
import { pastedBootLine } from "./cmdline.ts";
import { recordHostname } from "./hostname.ts";

const MAX_BUILD_LENGTH = 400;

export function recordRelease(release: string, builder: CaptureBuilder): boolean {
  return /^\d+\.\d+[\w.+~-]{0,64}$/.test(release) && builder.set("kernel-release", release);
}

function recordBuild(line: string, context: ParseContext): void {
  const release = line.split(" ")[2] ?? "";
  recordRelease(release, context.builder);
  context.builder.add("kernel-version", redactKernelBuild(line, context.builder.plan), "");
  if (!context.mayContinueLine) return;
  if (/#\d.* (?:19|20)\d\d\b|#\d.*\(\d{4}-/.test(line.slice(0, MAX_BUILD_LENGTH)) || line.length > MAX_BUILD_LENGTH)
    return;
  context.next = (text) => {
    if (
      !/^\(|^\S*\) |#\d+\S* SMP|\b\d\d:\d\d:\d\d [A-Z]{3}|^(?:[A-Z]{3,4} )?20\d\d\b/.test(text) ||
      text.startsWith("[")
    )
      return false;
    recordBuild(`${line} ${text}`, context);
    return true;
  };
}

/** `Linux myhost 6.1.0 #1 SMP ...` from `uname -a`, `Linux version 6.1.0 (...` from /proc/version, or a release. */
export const kernelBuild: LineReader = (text, context) => {
  const [, hostname, build] =
    /^Linux (?!version )(\S+) (\d+\.\d+\S* (?:#|\(|x86_64|aarch64|\.\.\.).*|\d+\.\d+\.\d\S*$)/.exec(text) ?? [];
  const release =
    /^(?:Linux )?([2-9]\.\d{1,2}\.\d{1,3}(?:\.\d+)?[-+][\w.+~-]*)(?: x86_64| aarch64)?(?: GNU\/Linux)?$/.exec(
      text,
    )?.[1];
  if (hostname) {
    recordHostname(hostname, context.builder);
    recordBuild(`Linux version ${build}`, context);
  } else if (/^Linux \d+\.\d+\S* #\d/.test(text)) {
    recordBuild(text.replace("Linux", "Linux version"), context);
  } else if (/^Linux version \d+\.\d+\S* (?:[(#]|\.\.\.)/.test(text)) {
    recordBuild(text, context);
  } else if (context.step("uname") && /^\d+\.\d+\S* #\d/.test(text)) {
    recordBuild(`Linux version ${text}`, context);
  } else if (release && context.expects(["uname"], /osrelease/)) {
    recordRelease(release, context.builder);
  } else {
    return false;
  }
  return true;
};

/** A whole `uname -a` or boot line that is quoted in a list item, a table cell or backticks. */
const quotedKernelLine: LineReader = (text, context) => {
  const pieces = text.startsWith("|")
    ? text.split("|")
    : [text.replace(/^[-*#• ]{0,6}[\w /-]{1,30}\*{0,2}:\*{0,2}\s/, "")];
  return pieces.slice(0, 8).some((piece) => {
    const inner = piece.trim().replace(/^[-*] |`/g, "");
    if (inner === text || context.steps.length > 0) return false;
    const isRead = (inner.startsWith("Linux ") && kernelBuild(inner, context)) || pastedBootLine(inner, context);
    context.next = undefined;
    return isRead;
  });
};

/** Python's `Linux-6.1.0-x86_64-with-glibc2.36`, alone or after a label, and its `uname_result(...)`. */
const pythonPlatform: LineReader = (text, context) => {
  const [, release, build] = /^(?:posix\.)?uname_result\(.*?release='([^']+)', version='(#[^']*)'/.exec(text) ?? [];
  if (build) return kernelBuild(`Linux version ${release} ${build}`, context);
  const named = /^(?:[-*] )?(?:[\w ]{1,30}: +)?[`']?Linux-(\d\S{1,64}?)-(?:x86_64|aarch64)-with-\S+$/.exec(text)?.[1];
  return named !== undefined && recordRelease(named, context.builder);
};

function unameReply({ args }: Step): LineReader[] {
  if (args.includes("-n")) return [];
  return [once(/^(?:Linux )?\d+\.\d+\S*/, (text, builder) => recordRelease(/\d\S+/.exec(text)?.[0] ?? "", builder))];
}

export const KERNEL_VERSION_FORMS: PastedBySource = {
  "kernel-release": {
    file: oneLineFile("kernel-release", /^\d+\.\d+\S*$/),
    commands: { uname: unameReply },
    labels: {
      Kernel: (value, { builder }) => /^Linux \d\S+$/.test(value) && recordRelease(value.slice(6), builder),
    },
  },
  "kernel-version": { lines: [kernelBuild], looseLines: [quotedKernelLine, pythonPlatform] },
};
