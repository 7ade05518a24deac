// Times every command and the API, each on a small input and on a large one.
const assert = require("node:assert");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { time } = require("./timing.cjs");

const CAPTURES = "/job/captured";
const SMALL = `${CAPTURES}/gate.json`;
const FLEET_SIZE = 2000;
const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A capture at the limits: 400 processes and 5,000 mounts. */
function writeLargeCapture(path, mode) {
  const capture = JSON.parse(fs.readFileSync(SMALL));
  const { processes, mounts } = capture.sources;
  processes.lines.push(
    ...repeat(
      400 - processes.lines.length,
      (i) => `pid=${5000 + i} ppid=1 name=job${i} uid=0 args="/opt/job${i} --port ${9000 + i}"`,
    ),
  );
  mounts.lines.push(
    ...repeat(5000 - mounts.lines.length, (i) => `at=/srv/volume${i} type=tmpfs mode=${i % 10 ? "rw" : mode}`),
  );
  fs.writeFileSync(path, JSON.stringify(capture));
}

function writeInputs() {
  writeLargeCapture("/tmp/before.json", "ro");
  writeLargeCapture("/tmp/after.json", "rw");
  const names = fs.readdirSync(CAPTURES);
  fs.mkdirSync("/tmp/fleet");
  repeat(FLEET_SIZE, (i) => fs.copyFileSync(`${CAPTURES}/${names[i % names.length]}`, `/tmp/fleet/${i}.json`));
  const signature = fs.readFileSync("/job/signature.yaml", "utf8");
  fs.writeFileSync("/tmp/signatures.yaml", repeat(200, (i) => signature.replaceAll("acme", `acme${i}`)).join("---\n"));
}

const command = (args) => `node /job/bin/guestscope.cjs ${args}`;
const api = (args) => `node /job/api.cjs ${args}`;
const LARGE = "400 processes, 5,000 mounts";
const FLEET = `${FLEET_SIZE.toLocaleString("en")} captures`;
const SIGNATURES = ["--signatures /tmp/signatures.yaml", "200 more signatures"];
const PAIR = `${SMALL} ${CAPTURES}/muse.json`;
const CHANGED = ["/tmp/before.json /tmp/after.json", LARGE];

/** A name, how to run it, what its output must show, the small input, the large input, and what that is. */
const CASES = [
  ["`report`", (input) => command(`report ${input}`), /Layout/, SMALL, "/tmp/before.json", LARGE],
  ["`report --format html`", (input) => command(`report ${input} -f html`), /<html/, SMALL, "/tmp/before.json", LARGE],
  [
    "`report --anonymize`",
    (input) => command(`report ${input} --anonymize`),
    /Layout/,
    SMALL,
    "/tmp/before.json",
    LARGE,
  ],
  [
    "`check`",
    (input) => command(`check ${input} --policy /job/policy.yaml`),
    /maxSeverity/,
    SMALL,
    "/tmp/fleet",
    FLEET,
  ],
  ["`check --init`", (input) => command(`check ${input} --init`), /expect:/, SMALL, "/tmp/before.json", LARGE],
  ["`diff`", (input) => command(`diff ${input}`), /mount/, PAIR, ...CHANGED],
  ["`compare`", (input) => command(`compare ${input}`), /Layout/, PAIR, "/tmp/fleet", FLEET],
  ["`collector`", (input) => command(`collector ${input}`), /awk/, "", ...SIGNATURES],
  ["`probes`", (input) => command(`probes ${input}`), /cmdline/, "", ...SIGNATURES],
  ["`explain`", (input) => command(`explain firecracker ${input}`), /Firecracker/, "", ...SIGNATURES],
  ["API: `analyze` and `render`", (input) => api(`render ${input}`), /Inside /, SMALL, "/tmp/before.json", LARGE],
  ["API: `check`", (input) => api(`check ${input}`), /"summary"/, SMALL, "/tmp/fleet", FLEET],
  ["API: `diff`", (input) => api(`diff ${input}`), /"mount"/, PAIR, ...CHANGED],
  ["API: `compare`", (input) => api(`compare ${input}`), /"groups"/, PAIR, "/tmp/fleet", FLEET],
];

function everyCommand() {
  writeInputs();
  const [small, large] = [{ node: "node -e 0" }, {}];
  for (const [name, lineFor, shows, smallInput, largeInput] of CASES) {
    [small[name], large[name]] = [smallInput, largeInput].map((input) => lineFor(input).trim());
    for (const line of [small[name], large[name]])
      assert.ok(shows.test(spawnSync("sh", ["-c", line], { encoding: "utf8", maxBuffer: 2 ** 28 }).stdout), line);
  }
  const [smallTimes, largeTimes] = [time(small, 20), time(large, 3)];
  const cell = (value) => `${Math.round(value).toLocaleString("en")} ms, ${(value / smallTimes.node).toFixed(1)} times`;
  return CASES.map((row) => [row[0], cell(smallTimes[row[0]]), cell(largeTimes[row[0]]), row.at(-1)]);
}

module.exports = { everyCommand };
