import { probes } from "../../catalogue/probes.ts";
import { looksLikeHost } from "../../formats/host-name.ts";
import { redactKitName } from "../../redact/kit.ts";
import { REDACTED, redactPath, redactUrl } from "../../redact/values.ts";
import { ALLOWED_HOST } from "../../sources/allow-lists.ts";
import { KIT_ITEM, KIT_KINDS, type Whose } from "../../sources/kit.ts";
import { foldersAbove, unique, uniqueBy } from "../../util/text.ts";
import { changeableTest } from "../changeable.ts";
import type { Files } from "../files.ts";
import { findKit } from "../kit/find-kit.ts";
import type { FoundItem } from "../kit/found.ts";
import { readMountTable } from "../mounts.ts";
import type { ReadContext } from "../read-context.ts";

const { limits } = probes.kit;

/** A file of root's in another user's folder was put there by whoever built the box. */
function whoseIs({ whose, path = "" }: FoundItem, files: Files): Whose {
  const ownerOf = (each: string): number | undefined => files.stat(each).value?.uid;
  return whose === "user" && ownerOf(path) === 0 && foldersAbove(path).some(ownerOf) ? "vendor" : whose;
}

/** Several pointers may lead to one thing, and a script in a folder of hooks may be named by the settings too. */
function withoutRepeats(items: readonly FoundItem[], files: Files): FoundItem[] {
  const scripts = new Set(items.filter(({ decides }) => decides === "hook-script").map(({ path }) => path));
  const keyOf = ({ kind, name, path, decides }: FoundItem): string =>
    [kind, name, decides, path && kind !== "instructions" ? files.realPath(path) : path].join("\0");
  const kept = items.filter(({ kind, path }) => kind !== "hook" || !scripts.has(path));
  return uniqueBy(kept, keyOf).sort((a, b) => KIT_KINDS.indexOf(a.kind) - KIT_KINDS.indexOf(b.kind));
}

export async function readKit(context: ReadContext): Promise<string[]> {
  const { files } = context;
  const { items } = await context.shared(findKit);
  if (!items.length) return [];
  const isChangeable = changeableTest(context, await context.shared(readMountTable));
  const records = withoutRepeats(items, files).map((item) => {
    const {
      kind,
      name,
      path,
      bytes,
      digest,
      transport,
      isDisabled,
      isOnRequest,
      otherAgent,
      count,
      decides,
      scripts = [],
    } = item;
    return KIT_ITEM.format({
      kind,
      ...(name !== undefined && (kind === "backend" ? { url: redactUrl(name) } : { name: redactKitName(name) })),
      path: path && redactPath(path),
      whose: whoseIs(item, files),
      uid: path && files.stat(path).value?.uid,
      changeable: scripts.map(isChangeable).includes("yes") ? "yes" : path && isChangeable(path),
      size: bytes,
      digest,
      transport,
      disabled: isDisabled ? "yes" : undefined,
      manual: isOnRequest ? "yes" : undefined,
      agent: otherAgent,
      count,
      decides,
    });
  });
  return context.truncate(records, limits.items);
}

export async function readAllowLists(context: ReadContext): Promise<string[]> {
  const { allowLists } = await context
    .ignoring("any", "the `kit` source records what could not be followed")
    .shared(findKit);
  if (!allowLists.length) return [];
  const isChangeable = changeableTest(context, await context.shared(readMountTable));
  return uniqueBy(allowLists, ({ path, pid }) => path ?? pid).flatMap(({ path, pid, hosts }, list) => [
    ALLOWED_HOST.format({ list, path: path && redactPath(path), pid, changeable: path && isChangeable(path) }),
    ...context.truncate(unique(hosts), limits.allowedHosts).map((host) =>
      ALLOWED_HOST.format({
        list,
        host: host === "*" || looksLikeHost(host.replace(/^\*?\.|:\d+$/g, "")) ? redactUrl(host) : REDACTED,
      }),
    ),
  ]);
}
