import { quote } from "../util/schema-problems.ts";
import { readYamlDocuments, type YamlDocument } from "../util/yaml-file.ts";
import { withCustomSignatures } from "./custom-signatures.ts";
import { signatureKind, signatureSchemas } from "./signature-schema.ts";
import type { DetectedSignature, Signature } from "./types.ts";

/** Fails if a signal is malformed, or if the signature refers to a signal, reference or entry that does not exist. */
function checkReferences(
  signature: DetectedSignature,
  idsOf: Record<DetectedSignature["kind"], string[]>,
  document: YamlDocument,
): void {
  const signalIds = signature.signals.map(({ id }) => id);

  signature.signals.forEach((signal, i) => {
    if (signalIds.indexOf(signal.id) !== i) document.fail(["signals", i], `two signals are called "${signal.id}"`);
    document.expectAmong("reference", Object.keys(signature.references), ["signals", i, "reference"], signal.reference);
    if (signal.field === "path" && !signal.match.every((path) => /^\/[\w./@:+*-]+$/.test(path))) {
      document.fail(["signals", i, "match"], "a path must be absolute, with no spaces or shell characters");
    }
  });
  signature.combinations?.forEach(({ all: ids }, i) => {
    document.expectAmong("signal", signalIds, ["combinations", i, "all"], ids);
  });
  if (signature.kind === "vmm")
    signature.versions?.forEach(({ all: ids }, i) => {
      document.expectAmong("signal", signalIds, ["versions", i, "all"], ids);
    });
  if (signature.kind === "container")
    document.expectAmong("container", idsOf.container, ["yieldsTo"], signature.yieldsTo);
  if (signature.kind !== "platform") return;
  document.expectAmong("platform", idsOf.platform, ["provider"], signature.provider);
  signature.expect.forEach((form, i) => {
    document.expectAmong("signal", signalIds, ["expect", i, "when"], form.when);
    document.expectAmong("vmm", idsOf.vmm, ["expect", i, "vmm"], form.vmm);
    document.expectAmong("container", idsOf.container, ["expect", i, "containers"], form.containers);
  });
}

/** Validates signature files. `known` are the entries that they may refer to, or replace. */
export function loadSignatures(files: { name: string; text: string }[], known: readonly Signature[]): Signature[] {
  const loaded = files
    .flatMap(({ name, text }) => readYamlDocuments(text, name))
    .map((document) => ({
      document,
      signature: document.parse<Signature>(signatureSchemas[document.parse(signatureKind).kind]),
    }));
  const signatures = loaded.map(({ signature }) => signature);
  const all = withCustomSignatures(known, signatures);
  const firstWithId = new Map(all.map((entry): [string, Signature] => [entry.id, entry]).reverse());
  const ids = (kind: Signature["kind"]): string[] => all.filter((entry) => entry.kind === kind).map(({ id }) => id);
  const idsOf = { vmm: ids("vmm"), container: ids("container"), platform: ids("platform") };
  for (const { document, signature } of loaded) {
    if (signature.id === "unknown" || firstWithId.get(signature.id) !== signature) {
      document.fail(["id"], `the id ${quote(signature.id)} is already taken`);
    }
    if (!Object.keys(signature.references).length) document.fail(["references"], "give at least one reference");
    if (signature.kind !== "program") checkReferences(signature, idsOf, document);
  }
  return signatures;
}
