// Prints what really happens on each path in the given captures. Unlike a scan, it reads, creates and renames.
const fs = require("node:fs");
const { dirname } = require("node:path");

function succeeds(action) {
  try {
    action();
    return true;
  } catch (error) {
    // A running program cannot be opened for writing, whoever asks.
    return error.code === "ETXTBSY" ? undefined : false;
  }
}

function tryPath(path) {
  let stats;
  if (!succeeds(() => (stats = fs.statSync(path)))) return { exists: false, read: false, write: false };
  const rename = succeeds(() => {
    fs.renameSync(path, `${path}.moved`);
    fs.renameSync(`${path}.moved`, path);
  });
  if (stats.isDirectory()) {
    const write = succeeds(() => {
      fs.writeFileSync(`${path}/really-open`, "x", { flag: "wx" });
      fs.unlinkSync(`${path}/really-open`);
    });
    let isEmpty;
    return { read: succeeds(() => (isEmpty = !fs.readdirSync(path).length)), write, rename, isEmpty };
  }
  if (stats.isSocket()) return { isSocket: true };
  // Nothing of a file that /dev/null covers can be read or written.
  if (stats.rdev === fs.statSync("/dev/null").rdev && path !== "/dev/null")
    return { read: false, write: false, rename };
  const opens = (flags) => succeeds(() => fs.closeSync(fs.openSync(path, flags | fs.constants.O_NONBLOCK)));
  return { read: opens(fs.constants.O_RDONLY), write: opens(fs.constants.O_WRONLY), rename, isEmpty: !stats.size };
}

const CLAIM = /\b(?:readable|writable|changeable|read|use)=|^path=(?!\/proc|\/sys|\/dev)\S+ type=f(?:ile|older) can=/;
const lines = process.argv
  .slice(2)
  .flatMap((file) => Object.values(JSON.parse(fs.readFileSync(file, "utf8")).sources))
  .flatMap(({ lines = [] }) => lines.filter((line) => CLAIM.test(line)));
const paths = new Set(lines.flatMap((line) => [...line.matchAll(/[pP]ath=(\/\S*)/g)].map(([, path]) => path)));
for (const path of paths) paths.add(dirname(path));
console.log(JSON.stringify(Object.fromEntries([...paths].map((path) => [path, tryPath(path)]))));
