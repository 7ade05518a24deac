import { expect, it } from "vitest";
import { planFor } from "../../../src/catalogue/plan.ts";
import { explain } from "../../../src/report/catalogue-documents.ts";
import { renderReport } from "../../../src/report/scan-document.ts";
import { unlessItThrows } from "../../../src/util/errors.ts";
import { guestscope } from "../../support/cli.ts";
import { CATALOGUE, FIXTURES, reportOn } from "../../support/fixtures.ts";

it.each([
  ["microVM", "almost no emulated hardware"],
  ["PID 1", "the first process"],
  ["vsock", "needs no network"],
  ["firecracker", "generation-id"],
  ["firecracker/acpi-oem", "FIRECK"],
  ["control-agent", "takes commands from outside"],
  ["sealed-operator", "with a barrier"],
  ["writable-harness", "Remedy:"],
])("explains %s", (id, words) => expect(guestscope(["explain", id]).out.replace(/\s+/g, " ")).toContain(words));

it.each(
  "SSE MITM STS MCP rdinit rdinit= pci=off CAP_SYS_PTRACE sys_admin stock OAuth GraphQL HTTP/2 dm-crypt".split(" "),
)("knows the field's term %s", (term) => {
  expect(guestscope(["explain", term])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/\((?:term|capability)\)/),
  });
});

it("knows every abbreviation in the prose of any fixture's post, apart from names and everyday ones", () => {
  const EVERYDAY = [
    "AI",
    "SSH",
    "PATH",
    "CPU",
    "GPU",
    "PC",
    "GNU",
    "LTS",
    "CLI",
    "CRI",
    "NVIDIA",
    "LKVM",
    "CRVM",
    "WSL2",
    "V0",
  ];
  const prose = FIXTURES.map(({ name }) =>
    renderReport(reportOn(name), "md", {}).replace(/```.*?```|`.*?`|\w+\.md/gs, ""),
  );
  const abbreviations = new Set(prose.join().match(/\b[A-Z][A-Z0-9]+\b/g));
  const isKnown = (word) => unlessItThrows(() => explain(word, CATALOGUE, planFor(CATALOGUE)));
  expect(abbreviations.size).toBeGreaterThan(20);
  expect([...abbreviations].filter((word) => !EVERYDAY.includes(word) && !isKnown(word))).toEqual([]);
});
