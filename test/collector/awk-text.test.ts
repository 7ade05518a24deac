import { expect, it } from "vitest";
import { getCollector, readSignatures } from "../../src/api.ts";
import { SIGNATURE_TEXT } from "../support/samples.ts";

it("keeps a pattern inert in the collector", () => {
  const signatures = readSignatures(
    SIGNATURE_TEXT.replace("field: hostname", "field: log").replace('["acme-*"]', `['x''; reboot; "\\ $(y)']`),
  );
  const script = getCollector({ signatures });
  expect(script).toContain("x\\047;");
  expect(script.match(/'/g)).toHaveLength(2);
});
