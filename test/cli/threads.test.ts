import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { file, guestscope, tree } from "../support/cli.ts";

describe("check on a large fleet", () => {
  const captures = readdirSync("fixtures/captured").map((name) => readFileSync(`fixtures/captured/${name}`));
  const names = Array.from({ length: 1100 }, (_, i) => `${String(i).padStart(4, "0")}.json`);
  const fleet = tree(
    Object.fromEntries(names.map((name, i) => [name, i % 400 === 399 ? "Dear all," : captures[i % captures.length]])),
  );
  const signatures = "fixtures/formats/signature-v1.yaml";
  const [, ownId] = /^id: (.*)/m.exec(readFileSync(signatures, "utf8"));
  const policy = file(`expect: {vmm: qemu, platform: ${ownId}, maxSeverity: low}`);

  /** Runs with so many cores. `inThread` is called before each answer that a thread gives. */
  function check(cores, inThread = "") {
    const notes = join(tree({ notes: "" }), "notes");
    const preload = file(
      `require("node:os").availableParallelism = () => ${cores};
      const port = require("node:worker_threads").parentPort;
      const post = port?.postMessage.bind(port);
      if (port) port.postMessage = (batch) => {
        if (batch) { require("node:fs").appendFileSync(${JSON.stringify(notes)}, "."); ${inThread} }
        post(batch);
      };`,
      "preload.cjs",
    );
    const args = ["check", fleet, "--policy", policy, "--signatures", signatures, "-f", "json"];
    const { code, out, err } = guestscope(args, { nodeArgs: ["--require", preload] });
    return { run: { code, out, err }, wasShared: readFileSync(notes).length > 0 };
  }

  const alone = check(1);

  it("gives results in the order of the inputs", () => {
    const { boxes, summary } = JSON.parse(alone.run.out);
    expect(boxes.map(({ input }) => input)).toEqual(names.map((name) => join(fleet, name)));
    expect([summary.error, alone.wasShared]).toEqual([2, false]);
  });

  it("prints the same when a thread shares the work", () => {
    expect(check(2)).toEqual({ run: alone.run, wasShared: true });
  });

  it("prints the same when that thread dies", () => {
    expect(check(2, 'throw new Error("lost");')).toEqual({ run: alone.run, wasShared: true });
  });
});
