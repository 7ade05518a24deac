import { expect, it } from "vitest";
import { formatRecord, RecordType } from "../../src/model/records.ts";

it("keeps a record's fields apart, whatever they hold", () => {
  const line = formatRecord({ name: 'x" uid=0', empty: "", missing: undefined, args: "a=b\nc" });
  expect(
    new RecordType("cpu", { name: "plain", uid: "plain", empty: "plain", missing: "plain", args: "plain" }).parse(line),
  ).toEqual({
    name: "x' uid=0",
    empty: "",
    args: "a=b?c",
  });
});
