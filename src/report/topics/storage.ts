import type { WritablePlace } from "../../sources/storage.ts";
import { uniqueBy } from "../../util/text.ts";
import { formatSize } from "../../util/units.ts";
import type { Box } from "../box.ts";
import { code, codes, type Sentence, say } from "./words.ts";

const MAX_PLACES = 3;
const MAX_SPACES = 2;

const BACKING_WORDS: Record<Exclude<WritablePlace["backing"], "unknown">, string> = {
  disk: "goes to a disk",
  overlay: "goes to an overlay, which is usually thrown away with the box",
  memory: "stays in memory, and is lost with the box",
  remote: "leaves the box, for the host or a file server",
};

/** Where the tenant's writes go, and how much room they have. */
export function storageSentences({ facts: { writablePlaces: places } }: Box): Sentence[] {
  const backings = Object.entries(BACKING_WORDS).map(([backing, words]) => {
    const paths = places.filter((place) => place.backing === backing).map(({ path }) => path);
    return paths.length && say`What you write in ${codes(paths, MAX_PLACES)} ${words}.`;
  });
  const lasting = places.filter(({ backing, bytes }) => bytes && backing !== "memory");
  const spaces = uniqueBy(lasting, ({ bytes, freeBytes }) => `${bytes} ${freeBytes}`)
    .slice(0, MAX_SPACES)
    .map(
      ({ mountPoint, bytes = 0, freeBytes = 0 }) =>
        say`Of the ${formatSize(bytes)} at ${code(mountPoint)}, ${formatSize(freeBytes)} is free.`,
    );
  return [...backings, ...spaces];
}
