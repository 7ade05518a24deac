import { expect, it } from "vitest";
import { reportOn } from "../support/fixtures.ts";

it("takes the listener that a closed service was told to open for its own", () => {
  const renamed = Object.fromEntries(
    ["processes", "programs"].map((id) => [id, (text) => text.replaceAll("envd", "boxd")]),
  );
  expect(reportOn("instinct", renamed).roles.operators.find(({ name }) => name === "boxd").evidence).toMatchObject({
    basis: "inferred",
    saw: "tcp:49983",
  });
});
