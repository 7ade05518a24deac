import { describe, expect, it } from "vitest";
import { buildCatalogue } from "../../src/catalogue/catalogue.ts";
import { planFor } from "../../src/catalogue/plan.ts";
import { collectVia } from "../../src/collect/via.ts";
import { readCollectorOutput } from "../../src/input/collector-output.ts";
import { file } from "../support/cli.ts";
import { COLLECTOR_OUTPUT, COLLECTOR_OUTPUT_PATH } from "../support/samples.ts";

describe("--via, with channels that never start a shell", () => {
  const plan = planFor(buildCatalogue());
  const via = (code, seconds = 30) =>
    collectVia(`"${process.execPath}" ${file(code, "channel.cjs")}`, plan, { seconds, isInteractive: false });
  const print = `process.stdout.write(require("fs").readFileSync(${JSON.stringify(COLLECTOR_OUTPUT_PATH)}))`;

  it("feeds the collector to sh, and reads past a banner", async () => {
    const check = `if (process.argv[2] !== "sh" || !require("fs").readFileSync(0, "utf8").startsWith("# guestscope")) process.exit(1)`;
    expect(await via(`${check}; console.log("Welcome!"); console.error("warning"); ${print}`)).toEqual(
      readCollectorOutput(COLLECTOR_OUTPUT.split("\n")),
    );
  });

  it("does not wait for a channel that stays open", async () => {
    expect((await via(`${print}; setInterval(() => {}, 1000)`)).origin).toBe("collector");
  });

  it.each([
    ['console.error("planted: Permission denied for planted"); process.exit(7)', /exit code 7: Permission denied$/],
    [
      'console.error("planted"); process.exit(7)',
      /exit code 7\. Its error output could hold a secret, so run it by itself to see that$/,
    ],
    ['console.log("hello")', /ended without the collector's output.*need -i/],
    ['for (;;) require("fs").writeSync(1, "noise\\n".repeat(9999))', /printed more than 8 MiB/],
  ])("names the cause: %s", (code, message) => expect(via(code)).rejects.toThrow(message));

  it("gives up on a channel that hangs, even if a grandchild holds its output", async () => {
    const hang =
      'require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 90000)"], { stdio: "inherit" })';
    await expect(via(hang, 1)).rejects.toThrow(/did not finish in 1 s/);
  });

  it.each([
    ["no-such-program-here", /could not start no-such-program-here/],
    ["'open", /unmatched quote/],
    ["", /needs a command/],
  ])("refuses %j", (command, message) =>
    expect(collectVia(command, plan, { seconds: 4.0005, isInteractive: false })).rejects.toThrow(message),
  );
});
