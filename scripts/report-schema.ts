import { createGenerator } from "ts-json-schema-generator";

/** The JSON schema of a report, from the type `Report`. Its objects are open, since later releases add fields. */
export function reportSchema(): string {
  const {
    $schema: _draft,
    definitions,
    ...schema
  } = createGenerator({
    path: "src/report/types.ts",
    tsconfig: "tsconfig.json",
    type: "Report",
    topRef: false,
    additionalProperties: true,
    skipTypeCheck: true,
    encodeRefs: true,
  }).createSchema("Report");
  // The generator writes draft 7, and the other schemas are in 2020-12. Here the two differ only in this one keyword.
  const converted = {
    title: "guestscope report",
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...schema,
    $defs: definitions,
  };
  return `${JSON.stringify(converted, undefined, 2).replaceAll('"#/definitions/', '"#/$defs/')}\n`;
}
