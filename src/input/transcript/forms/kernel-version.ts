import { redactKernelBuild } from "../../../redact/text.ts";
import type { Step } from "../commands.ts";
import type { Draft } from "../draft.ts";
import type { Exchange, LineReader } from "../exchange.ts";
import type { PastedBySource } from "../line-readers.ts";
import { once, oneLineFile } from "../line-readers.ts";
import { pastedBootLine } from "./cmdline.ts";
import { recordHostname } from "./hostname.ts";

const LONGEST_BUILD = 400;

export function recordRelease(release: string, draft: Draft): boolean {
  return /^\d+\.\d+[\w.+~-]{0,64}$/.test(release) && draft.set("kernel-release", release);
}

function recordBuild(line: string, exchange: Exchange): void {
  const release = line.split(" ")[2] ?? "";
  recordRelease(release, exchange.draft);
  exchange.draft.add("kernel-version", redactKernelBuild(line, exchange.draft.plan), "");
  if (!exchange.mayRunOn) return;
  if (/#\d.* (?:19|20)\d\d\b|#\d.*\(\d{4}-/.test(line.slice(0, LONGEST_BUILD)) || line.length > LONGEST_BUILD) return;
  exchange.next = (text) => {
    if (
      !/^\(|^\S*\) |#\d+\S* SMP|\b\d\d:\d\d:\d\d [A-Z]{3}|^(?:[A-Z]{3,4} )?20\d\d\b/.test(text) ||
      text.startsWith("[")
    )
      return false;
    recordBuild(`${line} ${text}`, exchange);
    return true;
  };
}

/** `uname -a`, /proc/version, and a release on its own. */
export const kernelBuild: LineReader = (text, exchange) => {
  const [, hostname, build] =
    /^Linux (?!version )(\S+) (\d+\.\d+\S* (?:#|\(|x86_64|aarch64|\.\.\.).*|\d+\.\d+\.\d\S*$)/.exec(text) ?? [];
  const release =
    /^(?:Linux )?([2-9]\.\d{1,2}\.\d{1,3}(?:\.\d+)?[-+][\w.+~-]*)(?: x86_64| aarch64)?(?: GNU\/Linux)?$/.exec(
      text,
    )?.[1];
  if (hostname) {
    recordHostname(hostname, exchange.draft);
    recordBuild(`Linux version ${build}`, exchange);
  } else if (/^Linux \d+\.\d+\S* #\d/.test(text)) {
    recordBuild(text.replace("Linux", "Linux version"), exchange);
  } else if (/^Linux version \d+\.\d+\S* (?:[(#]|\.\.\.)/.test(text)) {
    recordBuild(text, exchange);
  } else if (exchange.step("uname") && /^\d+\.\d+\S* #\d/.test(text)) {
    recordBuild(`Linux version ${text}`, exchange);
  } else if (release && exchange.expects(["uname"], /osrelease/)) {
    recordRelease(release, exchange.draft);
  } else {
    return false;
  }
  return true;
};

/** People set a whole `uname -a` or boot line in a list item, a table cell or code marks. A mere word there is still prose. */
const quotedKernelLine: LineReader = (text, exchange) => {
  const pieces = text.startsWith("|")
    ? text.split("|")
    : [text.replace(/^[-*#• ]{0,6}[\w /-]{1,30}\*{0,2}:\*{0,2}\s/, "")];
  return pieces.slice(0, 8).some((piece) => {
    const inner = piece.trim().replace(/^[-*] |`/g, "");
    if (inner === text || exchange.steps.length > 0) return false;
    const isRead = (inner.startsWith("Linux ") && kernelBuild(inner, exchange)) || pastedBootLine(inner, exchange);
    exchange.next = undefined;
    return isRead;
  });
};

/** Python's `platform.platform()`, alone or after a label, and its `uname()`. */
const pythonPlatform: LineReader = (text, exchange) => {
  const [, release, build] = /^(?:posix\.)?uname_result\(.*?release='([^']+)', version='(#[^']*)'/.exec(text) ?? [];
  if (build) return kernelBuild(`Linux version ${release} ${build}`, exchange);
  const named = /^(?:[-*] )?(?:[\w ]{1,30}: +)?[`']?Linux-(\d\S{1,64}?)-(?:x86_64|aarch64)-with-\S+$/.exec(text)?.[1];
  return named !== undefined && recordRelease(named, exchange.draft);
};

function unameReply({ args }: Step): LineReader[] {
  if (args.includes("-n")) return [];
  return [once(/^(?:Linux )?\d+\.\d+\S*/, (text, draft) => recordRelease(/\d\S+/.exec(text)?.[0] ?? "", draft))];
}

export const KERNEL_VERSION_FORMS: PastedBySource = {
  "kernel-release": {
    file: oneLineFile("kernel-release", /^\d+\.\d+\S*$/),
    commands: { uname: unameReply },
    labels: {
      Kernel: (value, { draft }) => /^Linux \d\S+$/.test(value) && recordRelease(value.slice(6), draft),
    },
  },
  "kernel-version": { lines: [kernelBuild], looseLines: [quotedKernelLine, pythonPlatform] },
};
