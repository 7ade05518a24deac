import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { analyze, readCapture } from "../src/api.ts";
import { nameWithVersion } from "../src/report/topics/machine.ts";

interface CapturedFixture {
  name: string;
  on?: string;
  capture: string;
}

function namedIn({ capture }: CapturedFixture): string {
  const { vmm, containers } = analyze(readCapture(readFileSync(`fixtures/${capture}`))).verdict;
  const [container] = containers;
  return container ? `${container.name}, ${container.confidence}` : `${nameWithVersion(vmm)}, ${vmm.confidence}`;
}

/** For each guest that was scanned as both users: what ran it, its kernel, and what each scan named. */
export function realGuests(): string[][] {
  const fixtures: CapturedFixture[] = parse(readFileSync("fixtures/captured.yaml", "utf8"));
  return fixtures.flatMap((root) => {
    const guest = root.name.replace(/-root$/, "");
    const user = fixtures.find(({ name }) => name === `${guest}-user`);
    if (!root.on || !user) return [];
    const { kernelRelease = "" } = analyze(readCapture(readFileSync(`fixtures/${root.capture}`))).facts.machine;
    return [[root.on, `\`${guest}\``, kernelRelease, namedIn(root), namedIn(user)]];
  });
}
