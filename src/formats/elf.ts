/** What an ELF file asks of the dynamic loader. */
export interface Linkage {
  needed: string[];
  /** RUNPATH or RPATH, with `$ORIGIN` still in it. */
  folders: string[];
}

type ReadAt = (position: number, length: number) => Buffer | undefined;

/** 64 bits and little-endian, as on x86-64 and arm64. */
const MAGIC = Buffer.from("\x7fELF\x02\x01", "latin1");
const [PT_LOAD, PT_DYNAMIC] = [1, 2];
const [DT_NEEDED, DT_STRTAB, DT_RPATH, DT_RUNPATH] = [1, 5, 15, 29];
const [HEADER_BYTES, SEGMENT_BYTES, ENTRY_BYTES, TEXT_BYTES] = [64, 56, 16, 1024];
const MAX_ENTRIES = 256;

function pieces(table: Buffer | undefined, size: number): Buffer[] {
  const length = Math.floor((table?.length ?? 0) / size);
  return Array.from({ length }, (_, i) => (table as Buffer).subarray(i * size, (i + 1) * size));
}

export function readLinkage(readAt: ReadAt): Linkage {
  const word = (buffer: Buffer, at: number): number => buffer.readUIntLE(at, 6);
  const [header] = pieces(readAt(0, HEADER_BYTES), HEADER_BYTES);
  if (!header?.subarray(0, MAGIC.length).equals(MAGIC)) return { needed: [], folders: [] };
  const segments = pieces(readAt(word(header, 32), header.readUInt16LE(56) * SEGMENT_BYTES), SEGMENT_BYTES).map(
    (each) => ({ type: each.readUInt32LE(0), offset: word(each, 8), address: word(each, 16), size: word(each, 32) }),
  );
  const dynamic = segments.find(({ type }) => type === PT_DYNAMIC);
  const entries = pieces(
    dynamic && readAt(dynamic.offset, Math.min(dynamic.size, MAX_ENTRIES * ENTRY_BYTES)),
    ENTRY_BYTES,
  ).map((entry) => ({ tag: entry.readUInt32LE(0), entry }));
  const valuesOf = (...tags: number[]): number[] =>
    entries.filter(({ tag }) => tags.includes(tag)).map(({ entry }) => word(entry, 8));
  const [table = -1] = valuesOf(DT_STRTAB);
  const holder = segments.find(
    ({ type, address, size }) => type === PT_LOAD && table >= address && table < address + size,
  );
  const textAt = (at: number): string[] =>
    (holder &&
      readAt(holder.offset + table - holder.address + at, TEXT_BYTES)
        ?.toString()
        .split("\0", 1)) ??
    [];
  return {
    needed: valuesOf(DT_NEEDED).flatMap(textAt),
    folders: valuesOf(DT_RPATH, DT_RUNPATH)
      .flatMap(textAt)
      .flatMap((list) => list.split(":")),
  };
}
