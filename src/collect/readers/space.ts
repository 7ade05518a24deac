import { redactPath } from "../../redact/values.ts";
import { backingOf, SPACE } from "../../sources/storage.ts";
import { unique } from "../../util/text.ts";
import { readMountTable } from "../mounts.ts";
import { withinReach } from "../programs/service-files.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";

const SYSTEM_TREE = /^\/(?:proc|sys|dev(?!\/shm$)|run|snap|etc|var\/lib\/(?:docker|containers|kubelet))(?:\/|$)/;
const MAX_MOUNTS = 32;

/** A remote file system is left out, since asking it could hang or send a packet. */
export async function readSpace(context: ReadContext): Promise<Lines> {
  if (!context.isLive) return context.recordOutcome(NOT_UNDER_ROOT);
  const latest = new Map((await context.shared(readMountTable)).map((mount) => [mount.at, mount]));
  const local = [...latest.values()].filter(
    ({ at, type, source, options }) =>
      !SYSTEM_TREE.test(at) &&
      !options?.includes("ro") &&
      ["memory", "overlay", "disk"].includes(backingOf({ type, source })),
  );
  return unique(local.slice(0, MAX_MOUNTS).map(({ at }) => at)).flatMap((at) => {
    const { bytes, freeBytes } = withinReach(context).space(at).value ?? {};
    return bytes ? SPACE.format({ at: redactPath(at), size: bytes, free: freeBytes }) : [];
  });
}
