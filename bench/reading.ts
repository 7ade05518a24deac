// usage: npm run build && npx tsx bench/reading.ts [WORD...]
// Runs `report` on generated files only, so it needs no jail. Exits 1 if some time grows faster than its input.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BUNDLE = "dist/guestscope.cjs";
const SCALE = 10;
const RUNS = 3;
/** Linear work takes up to ten times as long, and quadratic work a hundred. */
const MAX_RATIO = 15;
/** Less work than this, in ms, is lost in the noise of starting Node. */
const NOISE = 20;

interface Input {
  transcript: string;
  signatures?: string;
}

interface Case {
  name: string;
  usual: number;
  make: (size: number) => Input;
}

const repeated = (count: number, make: (i: number) => string, separator = "\n"): string =>
  Array.from({ length: count }, (_, i) => make(i)).join(separator);

const TINY = "$ nproc\n2\n";
/** Twelve bytes a word, with its space. */
const bootWords = (count: number): string => repeated(count, (i) => `p${String(i % 1e6).padStart(6, "0")}.x=1`, " ");
const bootLine = (kB: number, wordsInRow: number): string =>
  `$ cat /proc/cmdline\nconsole=ttyS0 root=/dev/vda\n${repeated((kB * 1000) / 12 / wordsInRow, () => bootWords(wordsInRow))}`;

const TURNS = [
  (i: number) => `$ mount | grep data\n/dev/vdb on /data/${i} type ext4 (rw,relatime)`,
  (i: number) => `$ ps -o pid,ppid,args -p ${i}\nPID PPID COMMAND\n${i} 1 sleep 60`,
  (i: number) => `$ cat notes-${i}.txt\nsome words`,
  () => "$ whoami; hostname\nme\nbox",
];

const platform = (id: string, signals: number): string => `kind: platform
id: ${id}
name: Platform ${id}
about: Made for the benchmark.
category: provider
date: 2026-12
fleet: Bench
expect: []
references: { docs: "https://example.com" }
signals:
${repeated(signals, (i) => `  - { id: s${i}, field: path, match: [/opt/${id}/${i}], weight: strong, proof: docs }`)}`;

function seenPlatforms(count: number, signals: number): Input {
  return {
    transcript: repeated(count, (i) => `$ ls /opt/p${i}\n${repeated(signals, String)}`),
    signatures: repeated(count, (i) => platform(`p${i}`, signals), "\n---\n"),
  };
}

const CASES: Case[] = [
  { name: "kB of boot line, in rows", usual: 96, make: (kB) => ({ transcript: bootLine(kB, 8) }) },
  { name: "kB of boot line, in lines of 6 kB", usual: 96, make: (kB) => ({ transcript: bootLine(kB, 500) }) },
  {
    name: "commands with their output",
    usual: 2000,
    make: (count) => ({ transcript: repeated(count, (i) => TURNS[i % TURNS.length]?.(i) ?? "") }),
  },
  {
    name: "commands in one script",
    usual: 2000,
    make: (count) => ({ transcript: `${TINY}\n\`\`\`\n${repeated(count, () => "uname -r")}\n\`\`\`\n6.1.0` }),
  },
  {
    name: "commands, each in another box",
    usual: 1000,
    make: (count) => ({
      transcript: repeated(count, (i) => `$ ssh -t h${i} uname -r\n6.1.${i}\nConnection to h${i} closed.`),
    }),
  },
  {
    name: "commands, each contradicting the last",
    usual: 1000,
    make: (count) => ({
      transcript: repeated(count, (i) => `$ ssh h${i} uname -r\n6.1.0\n$ ssh a uname -r\n6.1.${i}`),
    }),
  },
  // The larger of each is near the limit of 256 KiB on a signature file.
  { name: "platforms in a signature file, all seen", usual: 80, make: (count) => seenPlatforms(count, 1) },
  { name: "signals in a signature file, all seen", usual: 300, make: (count) => seenPlatforms(count / 100, 100) },
];

const folder = mkdtempSync(join(tmpdir(), "guestscope-reading-"));

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

// CPU time, since other work on the machine stretches the clock's.
const meter = saved(
  "meter.cjs",
  `process.on("exit", () => {
    const { user, system } = process.cpuUsage();
    require("node:fs").writeSync(3, String((user + system) / 1000));
  });`,
);

function cpuTime({ transcript, signatures }: Input): number {
  const options = signatures ? ["--signatures", saved("signatures.yaml", signatures)] : [];
  const args = ["--require", meter, BUNDLE, "report", saved("input.txt", transcript), "--format", "json", ...options];
  const times = Array.from({ length: RUNS }, () => {
    const run = spawnSync(process.execPath, args, { encoding: "utf8", stdio: ["ignore", "ignore", "pipe", "pipe"] });
    if (run.status !== 0) throw new Error(run.stderr);
    return Number(run.output[3]);
  });
  return Math.min(...times);
}

try {
  const start = cpuTime({ transcript: TINY });
  console.log(`CPU time beyond the ${Math.round(start)} ms of a two-line report; the least of ${RUNS} runs.\n`);
  console.log(`| Input | Usual size | ${SCALE} times it | Ratio |\n|---|---|---|---|`);
  for (const { name, usual, make } of CASES) {
    if (!process.argv.slice(2).every((word) => name.includes(word))) continue;
    const [small = 0, large = 0] = [usual, usual * SCALE].map((size) => Math.max(NOISE, cpuTime(make(size)) - start));
    console.log(
      `| ${usual} ${name} | ${Math.round(small)} ms | ${Math.round(large)} ms | ${(large / small).toFixed(1)} |`,
    );
    if (large / small > MAX_RATIO) process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
