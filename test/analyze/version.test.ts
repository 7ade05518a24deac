import { expect, it } from "vitest";
import { FIXTURES, reportOn } from "../support/fixtures.ts";

it.each(FIXTURES.filter(({ on }) => on?.startsWith("Firecracker ")))(
  "bounds the version of $name rightly",
  ({ name, on }) => {
    const minor = (version) => Number(version.split(".")[1]);
    const { from, to } = reportOn(name).verdict.vmm.version;
    expect(from ?? to).toBeDefined();
    expect(minor(on)).toBeGreaterThanOrEqual(minor(from ?? "1.0"));
    expect(minor(on)).toBeLessThanOrEqual(minor(to ?? "1.99"));
  },
);
