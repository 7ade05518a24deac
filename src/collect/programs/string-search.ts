const TABLE_BITS = 16;
const MULTIPLIER = 0x9e37_79b1;
/** Any run of this many bytes covers a whole aligned 32-bit word. */
const MIN_NEEDLE_LENGTH = 7;
/** Up to this many bytes, calling indexOf for each needle is faster than waiting for V8 to optimise the word loop. */
const NATIVE_SEARCH_BYTES = 2 * 1024 * 1024;
/** The commonest bytes in both needles and programs, commonest first. */
const COMMON = "etaoinsr/-_lcdpumh.gfbvwkxyj";

type OnFound = (needle: string, position: number) => void;

interface Needle {
  text: string;
  /** The part of the text that indexOf looks for, and where in the text it starts. */
  piece: string;
  offset: number;
}

function slotOf(word: number): number {
  return Math.imul(word, MULTIPLIER) >>> (32 - TABLE_BITS);
}

/** The next word whose hash is in the table. It is a separate, minimal function so that V8 compiles a tight loop. */
function nextCandidate(words: Int32Array, table: Uint8Array, from: number, end: number): number {
  let i = from;
  while (i < end && table[slotOf(words[i] as number)] === 0) i++;
  return i;
}

/** indexOf stops at each occurrence of the first byte, so it is given a piece that starts with a rare one. */
function withRarePiece(text: string): Needle {
  const rarity = [...text.slice(0, -2)].map((char) => COMMON.indexOf(char));
  const offset = rarity.indexOf(Math.max(...rarity));
  return { text, offset, piece: text.slice(offset, offset + MIN_NEEDLE_LENGTH) };
}

function searchNatively(data: Buffer, { text, piece, offset }: Needle, onFound: OnFound): void {
  for (let at = data.indexOf(piece, offset, "latin1"); at >= 0; at = data.indexOf(piece, at + 1, "latin1")) {
    if (data.toString("latin1", at - offset, at - offset + text.length) === text) onFound(text, at - offset);
  }
}

/**
 * Finds many strings in one pass. Each aligned word is looked up among the needles' first four words, which is a
 * quarter of the steps of a byte-wise search, however many needles there are.
 */
export class StringSearch {
  private readonly table = new Uint8Array(1 << TABLE_BITS);
  private readonly byWord = new Map<number, { text: string; bytes: Buffer; offset: number }[]>();
  private readonly needles: Needle[];
  private bytesSearched = 0;

  constructor(texts: readonly string[]) {
    this.needles = texts.map(withRarePiece);
  }

  private buildIndex(): void {
    for (const { text } of this.needles) {
      const bytes = Buffer.from(text);
      if (bytes.length < MIN_NEEDLE_LENGTH) throw new RangeError(`"${text}" is too short to search for`);
      for (let offset = 0; offset < 4; offset++) {
        const word = new Int32Array(Uint8Array.from(bytes.subarray(offset, offset + 4)).buffer)[0] as number;
        this.table[slotOf(word)] = 1;
        this.byWord.set(word, [...(this.byWord.get(word) ?? []), { text, bytes, offset }]);
      }
    }
  }

  /** `data` must start on a four-byte boundary of its memory. */
  search(data: Buffer, onFound: OnFound): void {
    this.bytesSearched += data.length;
    if (this.bytesSearched <= NATIVE_SEARCH_BYTES) {
      for (const needle of this.needles) searchNatively(data, needle, onFound);
      return;
    }
    if (!this.byWord.size) this.buildIndex();
    const words = new Int32Array(data.buffer, data.byteOffset, data.length >>> 2);
    const { length } = words;
    let i = nextCandidate(words, this.table, 0, length);
    for (; i < length; i = nextCandidate(words, this.table, i + 1, length)) {
      for (const { text, bytes, offset } of this.byWord.get(words[i] as number) ?? []) {
        const start = i * 4 - offset;
        let same = 0;
        while (same < bytes.length && data[start + same] === bytes[same]) same++;
        if (same === bytes.length) onFound(text, start);
      }
    }
  }
}
