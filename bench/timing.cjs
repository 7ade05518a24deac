const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const shell = (command) => execFileSync("sh", ["-c", command], { encoding: "utf8", maxBuffer: 2 ** 28 });

function shuffled(items) {
  const keyed = items.map((item) => [Math.random(), item]);
  return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/**
 * Mean milliseconds. Each round runs every command once, in a new order, so that a slow spell or the caches that
 * another command left cold fall on all alike. On shared cores the times form a fast and a slow cluster, and a median
 * jumps from one to the other.
 */
function time(commands, rounds) {
  const means = Object.fromEntries(Object.keys(commands).map((name) => [name, 0]));
  const options = ["-N", "-i", "--style", "none", "--output", "pipe", "-r", "1", "--export-json", "/tmp/times.json"];
  for (let round = 0; round < rounds; round++) {
    const names = shuffled(Object.keys(commands));
    execFileSync("hyperfine", [...options, ...names.map((name) => commands[name])], { stdio: "ignore" });
    const { results } = JSON.parse(fs.readFileSync("/tmp/times.json"));
    for (const [i, name] of names.entries()) means[name] += (results[i].mean * 1000) / rounds;
  }
  return means;
}

function peakMegabytes(command, runs = 1) {
  const once = () =>
    Number(
      spawnSync("sh", ["-c", `/usr/bin/time -f %M ${command} >/dev/null`])
        .stderr.toString()
        .trim()
        .split("\n")
        .at(-1),
    );
  return median(Array.from({ length: runs }, once)) / 1024;
}

const ms = (value) => `${Math.round(value).toLocaleString("en")} ms`;
const mb = (value) => `${Math.round(value)} MB`;

/** A row of the table: some work, and what it is held against. */
function row(work, measured, otherName, other, megabytes) {
  const ratio =
    measured < other
      ? `${(other / measured).toFixed(2)} times as fast`
      : `${(measured / other).toFixed(2)} times as long`;
  return [work, megabytes ? `${ms(measured)}, ${mb(megabytes)}` : ms(measured), `${otherName}, ${ms(other)}`, ratio];
}

module.exports = { mb, peakMegabytes, row, shell, time };
