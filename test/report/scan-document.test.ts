import { expect, it } from "vitest";
import { guestscope } from "../support/cli.ts";
import { CAPTURE_PATH } from "../support/samples.ts";

it("writes Markdown as the answer, a diagram and a table, and then each claim with its proof and meaning", () => {
  const markdown = guestscope(["report", CAPTURE_PATH, "--format", "md", "--title", "A *small* box"]).out;
  expect(markdown).toMatch(
    /^# A \\\*small\\\* box\n\n\*\*This is a VM on QEMU\..*\n\n```mermaid\nflowchart[^`]*```\n\n\| At a glance/,
  );
  expect(markdown).toMatch(
    /machine on QEMU\..*\n\n```console\n\$ grep .*\n.*0x554d4551\n[^`]*```\n\nThis virtio-MMIO vendor spells QEMU/,
  );
  expect(markdown.match(/^## .*/gm).slice(0, 4)).toEqual(
    ["The machine", "Who else is in it", "The disks", "The way to the model"].map((title) => `## ${title}`),
  );
});
