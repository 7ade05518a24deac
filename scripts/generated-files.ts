import * as z from "zod/mini";
import { policySchema } from "../src/audit/policy-schema.ts";
import { buildCatalogue } from "../src/catalogue/catalogue.ts";
import { signatureSchemas } from "../src/catalogue/signature-schema.ts";
import { type DetectedSignature, type PlatformSignature, PROOFS } from "../src/catalogue/types.ts";
import { captureSchema } from "../src/model/schema.ts";
import { PROOF_WORDS } from "../src/report/catalogue-documents.ts";
import { compact } from "../src/util/text.ts";
import { realGuests } from "./real-guests.ts";

function jsonSchema(title: string, schema: z.ZodMiniType, io: "input" | "output"): string {
  return `${JSON.stringify({ title: `guestscope ${title}`, ...z.toJSONSchema(schema, { io }) }, undefined, 2)}\n`;
}

/** The best proof among the signals that can name the entry. */
function confirmation({ signals, combinations = [] }: DetectedSignature): string {
  const proofOf = (id: string): number =>
    PROOFS.indexOf(signals.find((signal) => signal.id === id)?.proof ?? "deduced");
  const naming = [
    ...signals.filter(({ weight }) => weight === "decisive" || weight === "strong").map(({ id }) => proofOf(id)),
    ...combinations.map(({ all }) => Math.max(...all.map(proofOf))),
  ];
  const best = PROOFS[Math.min(...(naming.length ? naming : signals.map(({ id }) => proofOf(id))))] ?? "deduced";
  return `${PROOF_WORDS[best]}${naming.length ? "" : "; too weak to name"}`;
}

function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function detectionPage(): string {
  const { vmms, containers, platforms, programs } = buildCatalogue();
  const plain = (entry: DetectedSignature): string[] => [`\`${entry.id}\``, entry.name, confirmation(entry)];
  const expected = ({ expect }: PlatformSignature): string =>
    expect
      .map(({ vmm, containers: layers = [], layout }) => compact([vmm, ...layers, layout]).join(", "))
      .join("; or ");
  return `# What is detected

\`npm run generate\` writes this page from \`probes/\` and the fixtures.
\`guestscope explain ID\` lists an entry's signals and references.

"Confirmed" is the best proof of any signal that can name the entry. A real guest means a guest of [the lab](lab.md),
under emulation. No platform itself was run or reached.

## Seen on real VMMs

Each ran on x86-64, inside a guest that QEMU emulates and that gives it working KVM. gVisor needs no KVM. QEMU is Debian's
build, and the others were built from their public source. The shell collector gave the same verdicts as the scan.
Only QEMU's own emulation was run on arm64.

${table(["VMM", "Fixture", "Guest kernel", "Named as root", "Named as a user"], realGuests())}

## VMMs

${table(["Id", "Name", "Confirmed"], vmms.map(plain))}

## Containers

${table(["Id", "Name", "Confirmed"], containers.map(plain))}

## Platforms

${table(
  ["Id", "Name", "Confirmed", "As of", "Provider", "Expected"],
  platforms.map((entry) => [...plain(entry), entry.date, entry.provider ?? "", expected(entry)]),
)}

## Programs

Any other harness is found by [where it stands and what its code holds](report.md#the-harness).

${table(
  ["Name", "Role", "Runs as"],
  programs.map(({ name, role, process }) => [name, role, process.map((pattern) => `\`${pattern}\``).join(", ")]),
)}
`;
}

/** The committed files that are derived from the source. A test holds them to it. */
export function generatedFiles(): Record<string, string> {
  return {
    "schemas/capture.schema.json": jsonSchema("capture", captureSchema, "input"),
    // For what people type, these give the canonical spelling.
    "schemas/policy.schema.json": jsonSchema("policy", policySchema, "output"),
    "schemas/signature.schema.json": jsonSchema("signature", z.union(Object.values(signatureSchemas)), "output"),
    "docs/detection.md": detectionPage(),
  };
}
