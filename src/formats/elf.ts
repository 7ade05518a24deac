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

function splitTable(table: Buffer | undefined, entryBytes: number): Buffer[] {
  if (!table) return [];
  const length = Math.floor(table.length / entryBytes);
  return Array.from({ length }, (_, i) => table.subarray(i * entryBytes, (i + 1) * entryBytes));
}

/** Reads the low 48 bits of a 64-bit field, which fit in a number. */
function uint48(buffer: Buffer, at: number): number {
  return buffer.readUIntLE(at, 6);
}

function parseSegment(entry: Buffer): { type: number; offset: number; address: number; size: number } {
  return { type: entry.readUInt32LE(0), offset: uint48(entry, 8), address: uint48(entry, 16), size: uint48(entry, 32) };
}

/** Follows the program headers to the dynamic section, and that to its string table. See elf(5). */
export function readLinkage(readAt: ReadAt): Linkage {
  const [header] = splitTable(readAt(0, HEADER_BYTES), HEADER_BYTES);
  if (!header?.subarray(0, MAGIC.length).equals(MAGIC)) return { needed: [], folders: [] };
  const programHeaders = readAt(uint48(header, 32), header.readUInt16LE(56) * SEGMENT_BYTES);
  const segments = splitTable(programHeaders, SEGMENT_BYTES).map(parseSegment);
  const dynamic = segments.find(({ type }) => type === PT_DYNAMIC);
  const dynamicSection = dynamic && readAt(dynamic.offset, Math.min(dynamic.size, MAX_ENTRIES * ENTRY_BYTES));
  const entries = splitTable(dynamicSection, ENTRY_BYTES).map((entry) => ({ tag: entry.readUInt32LE(0), entry }));
  const valuesOf = (...tags: number[]): number[] =>
    entries.filter(({ tag }) => tags.includes(tag)).map(({ entry }) => uint48(entry, 8));
  const [stringTable = -1] = valuesOf(DT_STRTAB);
  const segment = segments.find(
    ({ type, address, size }) => type === PT_LOAD && stringTable >= address && stringTable < address + size,
  );
  const textAt = (at: number): string[] => {
    const bytes = segment && readAt(segment.offset + stringTable - segment.address + at, TEXT_BYTES);
    return bytes?.toString().split("\0", 1) ?? [];
  };
  return {
    needed: valuesOf(DT_NEEDED).flatMap(textAt),
    folders: valuesOf(DT_RPATH, DT_RUNPATH)
      .flatMap(textAt)
      .flatMap((list) => list.split(":")),
  };
}
