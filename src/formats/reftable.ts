// git's reftable, from Documentation/technical/reftable in its source. Only the blocks of refs are read.

const SHA1_BYTES = 20;
const SHA256_BYTES = 32;
const [DELETED, ONE_ID, TWO_IDS] = [0, 1, 2];

class Cursor {
  constructor(
    private readonly bytes: Buffer,
    public at: number,
  ) {}

  take(length: number): Buffer {
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  varint(): number {
    let value = -1;
    let byte: number;
    do {
      byte = this.bytes[this.at++] ?? 0;
      value = (value + 1) * 128 + (byte & 0x7f);
    } while (byte & 0x80);
    return value;
  }
}

function readValue(cursor: Cursor, type: number, idBytes: number): string {
  if (type === DELETED) return "";
  if (type !== ONE_ID && type !== TWO_IDS) return `ref: ${cursor.take(cursor.varint())}`;
  return cursor.take(idBytes * type).toString("hex", 0, idBytes);
}

/** A ref's value, as in a loose ref file: an object id or `ref: NAME`. Empty if this table deletes the ref. */
export function findInReftable(table: Buffer, ref: string): string | undefined {
  const headerBytes = table[4] === 2 ? 28 : 24;
  if (table.toString("latin1", 0, 4) !== "REFT") return undefined;
  const idBytes = table.toString("latin1", 24, headerBytes) === "s256" ? SHA256_BYTES : SHA1_BYTES;
  // The first block counts the file's header as part of itself.
  for (let at = headerBytes, start = 0; table[at] === "r".charCodeAt(0) && at + 6 < table.length; start = at) {
    const end = Math.min(table.length, start + table.readUIntBE(at + 1, 3));
    if (end < at + 6) return undefined;
    const recordsEnd = end - 2 - 3 * table.readUInt16BE(end - 2);
    const cursor = new Cursor(table, at + 4);
    for (let name = ""; cursor.at < recordsEnd; ) {
      // A name is stored as the length that it shares with the previous name, and then the rest.
      const prefixLength = cursor.varint();
      const lengthAndType = cursor.varint();
      name = name.slice(0, prefixLength) + cursor.take(Math.floor(lengthAndType / 8)).toString("latin1");
      cursor.varint(); // Skips the update index.
      const value = readValue(cursor, lengthAndType % 8, idBytes);
      if (name === Buffer.from(ref).toString("latin1")) return value;
    }
    at = end;
    while (table[at] === 0) at++;
  }
  return undefined;
}
