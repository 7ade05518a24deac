import { SPECS } from "../../../catalogue/probes.ts";
import { redactKernelBuild, redactText } from "../../../redact/text.ts";
import { isKept } from "../../../sources/stored-lines.ts";
import { splitOnce } from "../../../util/text.ts";
import type { CaptureBuilder } from "../capture-builder.ts";
import type { Step } from "../commands.ts";
import { once, oneLineFile, type Pasted } from "../line-readers.ts";
import type { LabelReader, LineReader, ParseContext } from "../parse-context.ts";
import { pastedBootLine } from "./cmdline.ts";
import { listsEnvironment } from "./environment.ts";

const HOSTNAME = /^[A-Za-z0-9(][\w.()-]{0,80}$/;
const OS_RELEASE =
  /^(?:PRETTY_NAME|NAME|VERSION(?:_ID|_CODENAME)?|ID(?:_LIKE)?|\w+_URL|UBUNTU_CODENAME|LOGO|ANSI_COLOR|CPE_NAME)=/;
/** The rest of a build string that was broken over lines: `(gcc 12.2.0) #1 SMP Mon Jan 1 00:00:00 UTC 2024` */
const REST_OF_BUILD = /^\(|^\S*\) |#\d+\S* SMP|\b\d\d:\d\d:\d\d [A-Z]{3}|^(?:[A-Z]{3,4} )?20\d\d\b/;
const MAX_BUILD_LENGTH = 400;
const MAX_LINE_LENGTH = 120;

function recordHostname(name: string, builder: CaptureBuilder): boolean {
  return HOSTNAME.test(name) && redactText(name) === name && builder.set("hostname", name);
}

const hostnameLabel: LabelReader = (value, { builder }) => recordHostname(value, builder);

export function recordRelease(release: string, builder: CaptureBuilder): boolean {
  return /^\d+\.\d+[\w.+~-]{0,64}$/.test(release) && builder.set("kernel-release", release);
}

function recordBuild(line: string, context: ParseContext): true {
  recordRelease(line.split(" ")[2] ?? "", context.builder);
  context.builder.add("kernel-version", redactKernelBuild(line, context.builder.plan), "");
  // A build string ends with its date.
  const isWhole = line.length > MAX_BUILD_LENGTH || /#\d.* (?:19|20)\d\d\b|#\d.*\(\d{4}-/.test(line);
  if (context.mayContinueLine && !isWhole)
    context.next = (text) =>
      REST_OF_BUILD.test(text) && !text.startsWith("[") && recordBuild(`${line} ${text}`, context);
  return true;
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
    return recordBuild(`Linux version ${build}`, context);
  }
  if (/^Linux \d+\.\d+\S* #\d/.test(text)) return recordBuild(text.replace("Linux", "Linux version"), context);
  if (/^Linux version \d+\.\d+\S* (?:[(#]|\.\.\.)/.test(text)) return recordBuild(text, context);
  if (context.step("uname") && /^\d+\.\d+\S* #\d/.test(text)) return recordBuild(`Linux version ${text}`, context);
  if (!release || !context.expects(["uname"], /osrelease/)) return false;
  recordRelease(release, context.builder);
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
  if (args.includes("-n")) return args.length === 1 ? [once(HOSTNAME, recordHostname)] : [];
  return [once(/^(?:Linux )?\d+\.\d+\S*/, (text, builder) => recordRelease(/\d\S+/.exec(text)?.[0] ?? "", builder))];
}

/** `NAME="Ubuntu"`. This also looks like an environment variable, so the command decides which it is. */
const osReleaseLine: LineReader = (text, context) => {
  if (!OS_RELEASE.test(text)) return false;
  const [name] = splitOnce(text, "=");
  const wasAsked = context.steps.some(({ args }) => args.some((arg) => /release/.test(arg)));
  if (!wasAsked && (listsEnvironment(context) || name.endsWith("_URL"))) return false;
  if (isKept(SPECS["os-release"], text) && (wasAsked || !context.steps.length))
    context.builder.add("os-release", `${name}=${redactText(text.slice(name.length + 1, MAX_LINE_LENGTH))}`, name);
  return true;
};

/** What systemd and getty print on a console, such as `Welcome to Ubuntu 24.04 LTS!` */
const consoleLine: LineReader = (text, { builder }) => {
  const distribution =
    /^Welcome to ((?:Ubuntu|Debian|Fedora|Alpine|Amazon|CentOS|Arch|Rocky|openSUSE)[^!(]{0,60})/.exec(text)?.[1];
  const release = distribution && /\(GNU\/Linux (\d\S+) /.exec(text)?.[1];
  if (distribution) builder.add("os-release", `PRETTY_NAME=${distribution.trim()}`, "PRETTY_NAME");
  if (release) recordRelease(release, builder);
  return Boolean(distribution) || /^\[(?: {2}OK {2}|FAILED|DEPEND)\] |^\S+ login:|^\[sudo\] password/.test(text);
};

export const PASTED_SYSTEM: Pasted = {
  lines: [kernelBuild],
  looseLines: [quotedKernelLine, pythonPlatform, osReleaseLine, consoleLine],
  labels: {
    "Static hostname": hostnameLabel,
    "Transient hostname": (value, context) => context.builder.has("hostname") || hostnameLabel(value, context),
    Kernel: (value, { builder }) => /^Linux \d\S+$/.test(value) && recordRelease(value.slice(6), builder),
    "Operating System": (value, { builder }) => builder.add("os-release", `PRETTY_NAME=${value}`, "PRETTY_NAME"),
  },
  commands: {
    uname: unameReply,
    hostname: ({ args }) =>
      args.every((arg) => /^-[fs]$|^--(?:fqdn|long|short)$/.test(arg)) ? [once(HOSTNAME, recordHostname)] : [],
  },
  files: [oneLineFile("kernel-release", /^\d+\.\d+\S*$/), oneLineFile("hostname", HOSTNAME)],
};
