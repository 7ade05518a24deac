// usage: npx tsx test/freeze-release.ts NAME CHECKOUT
// Keeps what a released build promises in fixtures/released/NAME, where test/released.test.ts finds it.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { interfaceOf } from "./support/release.ts";

const [release, checkout] = process.argv.slice(2);
const folder = `fixtures/released/${release}`;
const CAPTURES = [
  "gate",
  "claude-code",
  "instinct",
  "muse",
  "agent-aider",
  "podman",
  "lifecycle-cold",
  "lifecycle-restore",
];

mkdirSync(folder, { recursive: true });
const lines = CAPTURES.map((name) => {
  const capture = JSON.parse(readFileSync(`${checkout}/fixtures/captured/${name}.json`, "utf8"));
  return `${JSON.stringify({ name, capture })}\n`;
});
writeFileSync(`${folder}/captures.jsonl`, lines.join(""));
for (const name of ["capture", "report"]) {
  const schema = JSON.parse(readFileSync(`${checkout}/schemas/${name}.schema.json`, "utf8"));
  writeFileSync(`${folder}/${name}.schema.json`, `${JSON.stringify(schema)}\n`);
}
writeFileSync(`${folder}/interface.json`, `${JSON.stringify(interfaceOf(checkout, release), undefined, 1)}\n`);
writeFileSync(`${folder}/verdicts.txt`, "");
