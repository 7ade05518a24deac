import fc from "fast-check";

const TENANT = 1000;
const OWNERS = ["0:0", "0:0", `0:${TENANT}`, `${TENANT}:0`, "7:7"];
const FILES = ["a", "b", "sub/c", "sub/d"];
const FOLDERS = ["", "sub"];
/** No folder can be entered without being listed, since that is lost sight and not a change. */
const FOLDER_BITS = [0, 4, 5, 5, 7];
const FLAGS = ["ro", "nosuid", "nodev", "ro,nosuid,nodev"];

const pick = (values) => fc.constantFrom(...values);

function changesTo(names, bits, ownerBits) {
  const at = (command) =>
    fc.tuple(pick(names), command).map(
      ([name, run]) =>
        (cell) =>
          run(`${cell}/${name}`),
    );
  const mode = fc.tuple(pick(ownerBits), bits, bits).map((digits) => (path) => `chmod ${digits.join("")} ${path}`);
  const owner = pick(OWNERS).map((ids) => (path) => `chown ${ids} ${path}`);
  const acl = fc.tuple(pick(["u", "g"]), bits).map(
    ([who, given]) =>
      (path) =>
        `setfacl -m ${who}:${TENANT}:${given} ${path}`,
  );
  return [mode, mode, owner, acl].map(at);
}

const mount = fc.oneof(
  pick(FLAGS).map((flags) => (cell) => `mount --bind ${cell} ${cell}; mount -o remount,bind,${flags} ${cell}`),
  fc.constant((cell) => `mount -t tmpfs -o mode=755 mask ${cell}`),
  fc.constant(() => ""),
);
const change = fc.oneof(
  ...changesTo(FILES, pick([0, 0, 2, 4, 4, 6]), [0, 4, 6]),
  ...changesTo(FOLDERS, pick(FOLDER_BITS), [5, 7]),
);

/**
 * Scripts that make `count` small trees and change each at random in every round, and the paths for the tenant to try.
 * Each tree has a file, a device and a set-uid program that are never changed, so that its mount's flags show.
 */
export function randomChanges(seed, count, rounds) {
  const places = ["/opt", "/usr/local/lib", "/var/lib"];
  const cells = Array.from({ length: count }, (_, i) => `${places[i % places.length]}/op-${i}`);
  const files = {
    "cells.sh": `mkdir -p /run/cell/sub; (cd /run/cell; touch ${FILES.join(" ")} open; chmod 600 b sub/d; chmod 666 open
      mknod -m 666 null c 1 3; install -m 4755 /usr/bin/id id)
      for cell in ${cells.join(" ")}; do cp -a /run/cell $cell; done; rm -r /run/cell`,
    "paths.json": JSON.stringify(
      cells.flatMap((cell) => [
        [cell, "folder"],
        [`${cell}/sub`, "folder"],
        ...[...FILES, "open", "null"].map((name) => [`${cell}/${name}`, "file"]),
        [`${cell}/id`, "set-uid"],
      ]),
    ),
  };
  const steps = fc.sample(fc.tuple(change, fc.option(mount, { freq: 2 })), {
    seed,
    numRuns: count * rounds,
    unbiased: true,
  });
  const mounted = new Map();
  for (let round = 1; round <= rounds; round++) {
    const lines = cells.flatMap((cell, i) => {
      const [changeOf, mountOf] = steps[(round - 1) * count + i];
      const unmount = mounted.get(cell) ? `umount ${cell}` : "";
      if (mountOf) mounted.set(cell, mountOf(cell));
      return [unmount, changeOf(cell), mounted.get(cell) ?? ""];
    });
    files[`round-${round}.sh`] = lines.filter(Boolean).join("\n");
  }
  return { cells, files };
}

/** Whether the tenant could do anything in a tree that it could not before. */
export function isReallyWider(cell, before, after) {
  // Where it can write a folder it can replace what is inside, so that owning that is no more.
  const isReplaceable = (path) =>
    before[path.replace(/\/[^/]*$/, "")]?.includes("create") &&
    before[path].includes(before[path].includes("read") ? "write" : "create");
  return Object.keys(after)
    .filter((path) => path === cell || path.startsWith(`${cell}/`))
    .some((path) =>
      after[path].some((right) => !before[path].includes(right) && !(right === "chmod" && isReplaceable(path))),
    );
}
