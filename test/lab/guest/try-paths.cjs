// Really tries each path that it is given, and prints what worked. An owner first gives itself all that it can.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");

function works(action) {
  try {
    return action() !== false;
  } catch {
    return false;
  }
}

const opens = (path, flags) => works(() => fs.closeSync(fs.openSync(path, flags)));

const TRIES = {
  file: { read: (path) => opens(path, "r"), write: (path) => opens(path, fs.constants.O_WRONLY) },
  folder: {
    list: (path) => works(() => fs.readdirSync(path)),
    enter: (path) => works(() => fs.statSync(`${path}/.`)),
    create: (path) => works(() => fs.mkdirSync(`${path}/new`) ?? fs.rmdirSync(`${path}/new`)),
  },
  "set-uid": { becomeRoot: (path) => spawnSync(path, ["-u"], { encoding: "utf8" }).stdout === "0\n" },
};

const modes = [];
const truth = JSON.parse(fs.readFileSync(0, "utf8")).map(([path, kind]) => {
  const mode = works(() => fs.statSync(path)) && fs.statSync(path).mode;
  const mayChangeMode = works(() => fs.chmodSync(path, mode | 0o700));
  if (mayChangeMode) modes.unshift([path, mode]);
  const rights = Object.keys(TRIES[kind]).filter((right) => TRIES[kind][right](path));
  return [path, mayChangeMode ? [...rights, "chmod"] : rights];
});
for (const [path, mode] of modes) fs.chmodSync(path, mode);
console.log(JSON.stringify(Object.fromEntries(truth)));
