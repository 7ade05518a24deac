import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { Files } from "../../../src/collect/files.ts";
import { ProgramSearch, searchBudget } from "../../../src/collect/programs/program-search.ts";
import { endpointsAmong } from "../../../src/process/endpoints.ts";
import { BUNDLE, guestscope, tree } from "../../support/cli.ts";

describe("the search of a program", () => {
  const search = (contents, budget) =>
    new ProgramSearch(new Files({ root: tree({ program: contents }) }), budget ?? searchBudget({})).search("/program");

  // The ends of the first chunk and of the twelfth, which the two methods of search read.
  it.each([256 * 1024, 12 * 256 * 1024 - 11 * 160])("finds a string at every alignment around byte %i", async (end) => {
    for (let before = end - 13; before <= end; before++) {
      expect((await search(`${"\0".repeat(before)}/v1/messages`)).found, `after ${before} bytes`).toContain(
        "/v1/messages",
      );
    }
  });

  it("reads the file itself when its process has just exited", async () => {
    const programs = new ProgramSearch(new Files({ root: tree({ program: "/v1/messages" }) }), searchBudget({}));
    expect(await programs.searchOnce("/program", "/proc/9/exe")).toMatchObject({ status: "ok" });
  });

  it("tells the runtime and the crates", async () => {
    expect(await search("/rustc/ x/registry/src/index/tokio-util-0.7.1/src")).toMatchObject({
      runtime: "Rust",
      crates: [{ name: "tokio-util", version: "0.7.1" }],
      found: [],
    });
    expect((await search("/rustc/ node:internal/ ---- Bun! ----")).runtime).toBe("Bun");
  });

  it("stops at its budget, and says so", async () => {
    expect((await search(Buffer.alloc(2 ** 20), { bytes: 1000, seconds: 60 })).status).toBe("truncated");
    expect((await search("x", { bytes: 1000, seconds: -1 })).status).toBe("timeout");
  });

  it("does not count guestscope or its collector", async () => {
    expect(await search(readFileSync(BUNDLE))).toEqual({ status: "self" });
    expect(endpointsAmong((await search(guestscope(["collector"]).out)).found)).toEqual([]);
  });
});
