import { createHash } from "node:crypto";
import { baseName, compact, unique } from "../../util/text.ts";
import type { Files } from "../files.ts";

const SAMPLE_BYTES = 64 * 1024;
const CHUNK_BYTES = 256 * 1024;

/** Hashes programs and their code. Each file is read once, and none after the deadline. */
export class Digests {
  private readonly known = new Map<string, string | undefined>();
  private readonly buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);

  constructor(
    private readonly files: Files,
    /** As `Date.now()` gives it. */
    private readonly deadline: number,
  ) {}

  sha256(path: string): string | undefined {
    if (!this.known.has(path)) this.known.set(path, this.hashWhole(path));
    return this.known.get(path);
  }

  /** One digest of the names and contents of many files. Their folders are left out, since those may differ by boot. */
  code(paths: readonly string[]): string | undefined {
    const lines: string[] = [];
    for (const path of unique(paths)) {
      const hash = this.sha256(path);
      if (!hash) return undefined;
      lines.push(`${hash}  ${baseName(path)}\n`);
    }
    return createHash("sha256").update(lines.sort().join("")).digest("hex");
  }

  /** Hashes a file's size, start, middle and end, which is cheap however large it is. The start holds a build id. */
  sample(path: string): string | undefined {
    const size = this.files.stat(path).value?.size ?? 0;
    const starts = [0, Math.floor(size / 2), Math.max(0, size - SAMPLE_BYTES)];
    const pieces = this.files.withOpenFile(path, (readAt) =>
      compact(starts.map((start) => readAt(start, SAMPLE_BYTES).value)),
    );
    if (pieces.length < starts.length) return undefined;
    const hash = createHash("sha256").update(String(size));
    for (const piece of pieces) hash.update(piece);
    return hash.digest("hex").slice(0, 16);
  }

  private hashWhole(path: string): string | undefined {
    const hash = createHash("sha256");
    for (const { value } of this.files.chunks(path, this.buffer)) {
      if (!value || Date.now() > this.deadline) return undefined;
      hash.update(value.data);
    }
    return hash.digest("hex");
  }
}
