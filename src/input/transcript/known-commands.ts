import { SOURCE_IDS, type SourceId, SPECS } from "../../catalogue/probes.ts";
import { SEARCH_STRINGS } from "../../process/endpoints.ts";
import { compact, splitWords, unique } from "../../util/text.ts";
import { filesIn, readsFiles, type Step } from "./commands.ts";

/** What one command can print. */
interface OutputKind {
  /**
   * `known`: a system's own tool or file. `quiet`: nothing that could be taken for a value. `words`: a few words that
   * could be anything. `unknown`: a program that is not known. `document`: any text, even another box's transcript.
   */
  kind: "known" | "quiet" | "words" | "unknown" | "document";
  sources: SourceId[];
  /** How many lines, where that is fixed. */
  lines?: number;
  /** It is known, but passes on text that others wrote, so only its own sources are read from it. */
  mayPrintOtherText?: boolean;
}

const LOG: SourceId[] = ["kernel-log", "cmdline", "kernel-version", "kernel-release", "detect-virt", "acpi-tables"];
const KERNEL: SourceId[] = ["kernel-version", "kernel-release", "hostname"];
const LISTED: SourceId[] = [
  "markers",
  "vault",
  "acpi-devices",
  "device-tree",
  "platform-devices",
  "virtio",
  "disks",
  "dmi",
  "namespaces",
  "trust",
];
const NETWORK: SourceId[] = ["interfaces", "addresses", "addresses6", "routes"];

const BY_PROGRAM: [programs: string, sources: SourceId[]][] = [
  ["uname hostname", KERNEL],
  ["hostnamectl", [...KERNEL, "os-release", "detect-virt", "dmi", "boot-id", "machine-id"]],
  ["dmesg journalctl", LOG],
  ["ps top pstree pgrep systemctl", ["processes", "memory"]],
  ["lsblk", ["disks", "mounts"]],
  ["df mount findmnt", ["mounts"]],
  ["lscpu nproc", ["cpu", "detect-virt"]],
  ["lspci", ["pci", "virtio"]],
  ["ip ifconfig", NETWORK],
  ["ss netstat", ["sockets", "vsock", "processes"]],
  ["systemd-detect-virt virt-what", ["detect-virt", "dmi"]],
  ["systemd-analyze", ["systemd-analyze", "systemd-blame", "systemd-chain"]],
  ["env printenv export set compgen", ["environment"]],
  ["ls ll", LISTED],
  ["test [", ["markers", "dmi"]],
  ["id whoami", ["user"]],
  ["free", ["memory"]],
  ["git", ["vault"]],
  ["openssl curl", ["tls"]],
  ["dmidecode lshw inxi", ["dmi"]],
  ["neofetch fastfetch", ["dmi", "kernel-release"]],
  ["readlink", ["namespaces", "processes"]],
  ["getent", ["hosts"]],
];
const PROGRAM_SOURCES = new Map(
  BY_PROGRAM.flatMap(([programs, sources]) => splitWords(programs).map((program) => [program, sources])),
);

/** The files that show a source, beyond those that a scan reads for it. */
const OTHER_FILES: [RegExp, SourceId[]][] = [
  [/^\/proc\/(?:\w+\/)?mount(?:s|info)$|^\/etc\/mtab$/, ["mounts"]],
  [/^\/proc\/[^/]+\/(?:comm|cmdline|stat)$/, ["processes"]],
  [/^\/proc\/[^/]+\/cgroup$/, ["cgroup"]],
  [/^\/proc\/[^/]+\/status$/, ["status"]],
  [/^\/proc\/[^/]+\/environ$/, ["environment"]],
  [/^\/proc\/version$/, KERNEL],
  [/^\/etc\/.*-release$/, ["os-release"]],
  [/^\/(?:var\/log\/(?:dmesg|kern\.log|syslog|messages)|dev\/kmsg)/, LOG],
  [/^\/run\/\.containerenv$/, ["container-name"]],
  [/^\/sys\/|^\/proc\/device-tree/, [...LISTED, "acpi-tables", "pci", "xen", "clocksource", "security-modules"]],
];

const ONE_LINE = splitWords("uname hostname id whoami nproc systemd-detect-virt pwd date uptime arch tty umask");
const ONE_LINE_FILE =
  /^\/proc\/(?:cmdline|version|uptime|1\/comm|sys\/kernel\/[\w/]+)$|^\/etc\/hostname$|^\/sys\/[^*]*dmi\/id\/\w+$/;
const SILENT = splitWords("cd true false : sleep clear source . done fi exit logout");
const QUIET = splitWords(
  "pwd date uptime arch tty umask which type command du wc stat lsmod ulimit lsb_release getconf capsh sysctl lsns lsmem swapon w who file",
);
const INTERPRETERS = /^(?:python[\d.]*|node|ruby|perl|php|wget|jq|man|bat|diff|find|tool|.*\.(?:sh|py|js))$/;
const MAY_PRINT_OTHER_TEXT = splitWords("env printenv export set ls ll git curl openssl systemctl");
/** With these options a system's tool shows a file, a service's own log or its manual, and not this box. */
const SHOWS_OTHER_TEXT =
  /^(?:dmesg .*(?:-[FK]|--(?:kmsg-)?file)|journalctl .*(?:-[uDM]|--(?:unit|file|directory|machine))|dmidecode .*--from-dump|lspci .*-F|\S+ --help)\b/;
const HARMLESS_VARIABLES = /\$(?:[?$0]|\{?(?:HOME|PATH|SHELL|PWD|TERM|LANG|UID|EUID)\b\}?)/g;

function sourcesInFile(path: string): SourceId[] | undefined {
  const scanned = SOURCE_IDS.filter((id) => SPECS[id].paths.includes(path));
  const others = OTHER_FILES.find(([pattern]) => pattern.test(path))?.[1] ?? [];
  return scanned.length || others.length || /^\/proc\/[\w/]+$/.test(path) ? [...scanned, ...others] : undefined;
}

function fileReaderOutput(step: Step): OutputKind {
  const files = filesIn(step);
  const known = files.map(sourcesInFile);
  if (step.program === "awk" && step.args.join().includes("in ENVIRON"))
    return { kind: "known", sources: ["environment"], mayPrintOtherText: true };
  if (step.program.endsWith("grep") && step.args.some((arg) => SEARCH_STRINGS.includes(arg)))
    return { kind: "known", sources: ["programs"] };
  if (step.program.endsWith("grep") && step.args.some((arg) => /^-\w*[cq]/.test(arg)))
    return { kind: "quiet", sources: files[0] === "/proc/cpuinfo" ? ["cpu"] : [] };
  if (!files.length || known.includes(undefined)) return { kind: "document", sources: [] };
  const isFixed = step.program === "cat" && !step.hidesErrors && files.every((file) => ONE_LINE_FILE.test(file));
  const sources = unique(compact(known).flat());
  return {
    kind: "known",
    sources,
    lines: isFixed ? files.length : undefined,
    mayPrintOtherText: sources.includes("environment"),
  };
}

function outputBeforePipe(step: Step): OutputKind {
  const { program, args, hidesErrors } = step;
  const lines = ONE_LINE.includes(program) && !hidesErrors ? 1 : undefined;
  if (
    SILENT.includes(program) ||
    step.isRedirected ||
    /^\w+=/.test(program) ||
    (program === "export" && args.some((arg) => arg.includes("=")))
  )
    return { kind: "quiet", sources: [], lines: step.isRedirected ? undefined : 0 };
  if (program === "echo" || program === "printf")
    return { kind: /[$`]/.test(args.join(" ").replace(HARMLESS_VARIABLES, "")) ? "words" : "quiet", sources: [] };
  if (program === "printenv" && args.length) return { kind: "words", sources: [] };
  if (readsFiles(step)) return fileReaderOutput(step);
  if (SHOWS_OTHER_TEXT.test([program, ...args].join(" "))) return { kind: "document", sources: [] };
  if (program === "curl" && !args.some((arg) => /^-\w*[vI]|^--verbose/.test(arg)))
    return { kind: "document", sources: [] };
  if (program === "git" && !args.some((arg) => SPECS.vault.paths.includes(arg)))
    return { kind: "document", sources: [] };
  const sources = PROGRAM_SOURCES.get(program);
  if (sources) return { kind: "known", sources, lines, mayPrintOtherText: MAY_PRINT_OTHER_TEXT.includes(program) };
  if (QUIET.includes(program) || /^(?:--version|-V)$/.test(args.join(" ")))
    return { kind: "quiet", sources: [], lines };
  return { kind: INTERPRETERS.test(program) || /^(?:ba)?sh$/.test(program) ? "document" : "unknown", sources: [] };
}

export function outputKindOf(step: Step): OutputKind {
  const output = outputBeforePipe(step);
  if (step.isRewritten) return { kind: "quiet", sources: [] };
  // A filter may drop the line, and a command after || runs only sometimes.
  return step.isFiltered || step.isAlternative ? { ...output, lines: undefined } : output;
}
