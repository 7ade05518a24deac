// Types each command of a report's console blocks again, and keeps what it prints beside what the report shows.
// usage: node rerun.cjs /run/out/NAME
const { execFileSync, spawnSync } = require("node:child_process");
const { writeFileSync } = require("node:fs");

const out = process.argv[2];
const command = ["/job/guestscope.cjs", "report", `${out}.capture.json`, "--format", "md", "--full", "--keep-names"];
const markdown = execFileSync(process.execPath, command, { encoding: "utf8" });
const reruns = [...markdown.matchAll(/^```console\n(.*?)^```$/gms)]
  .flatMap(([, block]) => block.split(/^\$ /m).slice(1))
  .map((exchange) => {
    const [typed, ...shown] = exchange.trimEnd().split("\n");
    const { stdout } = spawnSync("sh", ["-c", `exec 2>&1; ${typed}`], { encoding: "utf8" });
    return { typed, shown, printed: stdout };
  });
writeFileSync(`${out}.md`, markdown);
writeFileSync(`${out}.reruns.json`, JSON.stringify(reruns));
