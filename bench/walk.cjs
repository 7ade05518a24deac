// Times the walk of --reach as an ordinary user, beside GNU find looking for the same things.
const assert = require("node:assert");
const fs = require("node:fs");
const { peakMegabytes, row, shell, time } = require("./timing.cjs");

const AS_USER = "setpriv --reuid 1000 --regid 1000 --clear-groups";
const SCAN = `${AS_USER} node /job/bin/guestscope.cjs`;
const FIND = `${AS_USER} find / -path /proc -prune -o ( -writable -o ! -readable -o -perm /6000 -o -type b,c,s ) -print`;
const FILES_PER_FOLDER = 19;

/** Root's readable files outside /usr, which cost the most, with one in a thousand closed and one writable. */
function growTo(entries) {
  const present = Number(shell("find / -path /proc -prune -o -print | wc -l"));
  for (let made = present; made < entries; made += FILES_PER_FOLDER + 1) {
    const folder = `/tmp/walked/app-${Math.floor(made / 50_000)}/package-${made % 97}/${made}`;
    fs.mkdirSync(folder, { recursive: true });
    for (let i = 0; i < FILES_PER_FOLDER; i++) fs.closeSync(fs.openSync(`${folder}/module-${i}.js`, "w"));
    if ((made - present) % 1000 === 0)
      [0o600, 0o666].forEach((mode, i) => void fs.chmodSync(`${folder}/module-${i}.js`, mode));
  }
}

function walk() {
  const rows = [
    [100_000, 15],
    [1_000_000, 5],
  ].flatMap(([entries, rounds]) => {
    growTo(entries);
    const { status, lines } = JSON.parse(shell(`${SCAN} --reach --save -`)).sources["reach-files"];
    const found = lines.filter((line) => /^path=.tmp.walked.* can=(?:-|rw) /.test(line));
    assert.deepEqual([status, found.length], ["ok", Number(shell("find /tmp/walked -type f ! -perm 644 | wc -l"))]);
    const { reach, scan, find } = time({ reach: `${SCAN} --reach`, scan: SCAN, find: FIND }, rounds);
    const work = `What \`--reach\` adds to a scan of ${entries.toLocaleString("en")} entries`;
    return [
      row(work, reach - scan, "GNU `find`", find),
      row("The whole command", reach, "GNU `find`", find, peakMegabytes(`${SCAN} --reach`)),
    ];
  });
  shell("rm -r /tmp/walked");
  return rows;
}

module.exports = { walk };
