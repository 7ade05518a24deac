const TABLE_BITS = 17;
const MULTIPLIER = 0x9e37_79b1;
/** Any run of this many bytes covers a whole aligned 32-bit word. */
const MIN_NEEDLE_LENGTH = 7;
/** The commonest bytes in both needles and programs, commonest first. */
const COMMON = "etaoinsr/-_lcdpumh.gfbvwkxyj";

type OnFound = (needle: string, position: number) => void;

export interface StringSearch {
  /** `data` must start on a four-byte boundary of its memory. */
  search(data: Buffer, onFound: OnFound): void;
}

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

/** Finds a few strings, with a pass for each. Nothing has to warm up, so it is the faster way through little data. */
export class NativeSearch implements StringSearch {
  private readonly needles: Needle[];

  constructor(texts: readonly string[]) {
    this.needles = texts.map(withRarePiece);
  }

  search(data: Buffer, onFound: OnFound): void {
    for (const { text, piece, offset } of this.needles) {
      for (let at = data.indexOf(piece, offset, "latin1"); at >= 0; at = data.indexOf(piece, at + 1, "latin1")) {
        if (data.toString("latin1", at - offset, at - offset + text.length) === text) onFound(text, at - offset);
      }
    }
  }
}

/**
 * Finds many strings in one pass. Each aligned word is looked up among the needles' first four words, which is a
 * quarter of the steps of a byte-wise search, however many needles there are.
 */
export class WordSearch implements StringSearch {
  private readonly table = new Uint8Array(1 << TABLE_BITS);
  private readonly byWord = new Map<number, { text: string; bytes: Buffer; offset: number }[]>();

  constructor(texts: readonly string[]) {
    for (const text of texts) {
      const bytes = Buffer.from(text);
      if (bytes.length < MIN_NEEDLE_LENGTH) throw new RangeError(`"${text}" is too short to search for`);
      for (let offset = 0; offset < 4; offset++) {
        const word = new Int32Array(Uint8Array.from(bytes.subarray(offset, offset + 4)).buffer)[0] as number;
        this.table[slotOf(word)] = 1;
        this.byWord.set(word, [...(this.byWord.get(word) ?? []), { text, bytes, offset }]);
      }
    }
  }

  search(data: Buffer, onFound: OnFound): void {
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
