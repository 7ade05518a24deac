import { globAny } from "../util/glob.ts";
import { AddressStandIns } from "./addresses.ts";
import type { PrivacyOptions } from "./choices.ts";
import { COMMON_WORDS } from "./common-words.ts";
import { isPublicWord, type PublicNames } from "./public-names.ts";
import { STAND_IN, StandIns, type Stem } from "./stand-ins.ts";
import { anyName, LETTER, lowerWordsIn, mapAround, partsOf, replaceRuns, wordsIn } from "./words.ts";

/**
 * How far a name is looked for outside the field that gave it away. A word from one file's name must not change a
 * vendor's path, but a user's name goes wherever it stands.
 */
export const REACH = {
  /** Any private word. It is replaced in free text, variables' names and the like. */
  word: 1,
  /** A person, organisation, machine or repository. It is replaced in the system's own folders and labels too. */
  owner: 2,
  /** An account. It is replaced even in a vendor's folder. */
  user: 3,
} as const;
export type Reach = (typeof REACH)[keyof typeof REACH];

/** A name this long is also found at the start or end of a longer word, as in `acmecorpbackup`. */
const MIN_JOINED_LENGTH = 5;
const MAX_JOINED_LENGTH = 32;
const MIN_HIDDEN_PART_LENGTH = 4;
const IPV4 = /((?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?!\.?\d))/;
const MASK = /(<(?:redacted|secret|id)>)/;
const HAS_LETTER = new RegExp(`[${LETTER}]`);

/**
 * What is known of the names in some captures. Each field is mapped twice. While `isLearning`, nothing is replaced,
 * and its private words are noted, so that the second pass finds them in the fields that came before it too.
 */
export class Names {
  isLearning = false;
  /** While learning, a name of a lesser reach is not noted. */
  leastReach: Reach = REACH.word;
  readonly standIns = new StandIns();
  readonly addresses = new AddressStandIns(this.standIns);
  /** The words of the operator's and the harness's programs. See vendor.ts. */
  readonly vendorWords = new Map<string, "operator" | "harness">();
  readonly vendorFolders = new Set<string>();
  /** The disks as the kernel names them. */
  readonly deviceNames = new Set<string>();
  readonly ownHosts = new Set<string>();
  /** By a program's name as the kernel cuts it: the path that it was cut from. */
  readonly cutNames = new Map<string, string>();
  /** Users and hosts whose words are all public, such as `devin` or `build-server`. Free text can still hold them. */
  readonly plainNames = new Map<string, Stem>();
  private readonly privateWords = new Map<string, { stem: Stem; reach: Reach }>();
  private readonly kept: ReadonlySet<string>;
  private readonly keptPattern: RegExp | undefined;
  private readonly hiddenPattern: RegExp | undefined;

  constructor(
    readonly known: PublicNames,
    { keep = [], hide = [] }: PrivacyOptions,
  ) {
    this.kept = new Set(keep.map((name) => name.toLowerCase()));
    this.keptPattern = anyName(keep);
    this.hiddenPattern = anyName(hide, MIN_HIDDEN_PART_LENGTH);
  }

  isKept(name: string): boolean {
    return this.kept.has(name.toLowerCase());
  }

  isPublic(word: string): boolean {
    return isPublicWord(word, this.known.words) || STAND_IN.test(word);
  }

  /** Notes the words of a private name, so that they are found elsewhere. */
  learn(name: string, stem: Stem, reach: Reach): void {
    if (reach < this.leastReach) return;
    for (const { text } of wordsIn(name)) {
      const word = text.toLowerCase();
      // An account such as `wu` is too short to be private anywhere else, and is still the user's name.
      const isShortAccount = reach === REACH.user && /^[a-z]{2}$/.test(name) && !this.known.words.has(word);
      if (this.isPublic(text) && !isShortAccount) continue;
      const before = this.privateWords.get(word);
      const saysMore = reach === before?.reach && before.stem === "project";
      if (saysMore || reach > (before?.reach ?? 0)) this.privateWords.set(word, { stem, reach });
    }
  }

  /** Replaces a name that is private as a whole, whatever its words. */
  whole(name: string, stem: Stem, reach: Reach): string {
    if (!HAS_LETTER.test(name) || this.isKept(name) || STAND_IN.test(name)) return name;
    if (!this.isLearning) return this.standIns.numbered(name, stem);
    this.learn(name, stem, reach);
    return name;
  }

  user(name: string): string {
    const isPublic = globAny(this.known.users, name) || name.replace(MASK, "") === "";
    if (isPublic) return name;
    this.notePlainName(name, "user");
    return this.whole(name, "user", REACH.user);
  }

  notePlainName(name: string, stem: Stem): void {
    if (name.length > 2 && !COMMON_WORDS.has(name) && !STAND_IN.test(name) && !this.isKept(name))
      this.plainNames.set(name, stem);
  }

  address(text: string): string {
    const stays = this.isLearning || this.isKept(text) || this.known.addresses.includes(text);
    return stays ? text : this.addresses.replace(text);
  }

  /** For a name that the tenant chose. Replaces all but the public words and the vendor's. */
  unknownWords(text: string, stem: Stem, reach: Reach = REACH.word): string {
    const isPrivate = (word: string): boolean =>
      this.isKnownPrivate(word, REACH.user) || !(this.isPublic(word) || this.vendorWords.has(word.toLowerCase()));
    return this.replaceWords(text, isPrivate, stem, reach);
  }

  /** For a name that says who owns something. Replaces all but these words, numbers, and the likes of `v1`. */
  ownerWords(text: string, stem: Stem, publicWords: ReadonlySet<string>): string {
    const isPlain = (part: string): boolean => publicWords.has(part) || /^(?:[a-z]|\d{1,6})$/.test(part);
    const isPrivate = (word: string): boolean => {
      const parts = partsOf(word);
      return !publicWords.has(word.toLowerCase()) && !(parts.length <= 3 && parts.every(isPlain));
    };
    return this.replaceWords(text, isPrivate, stem, REACH.owner);
  }

  /** For text that is mostly not the tenant's. Replaces only the words that were learnt, with at least this reach. */
  knownWords(text: string, reach: Reach): string {
    if (this.isLearning) return text;
    const isPrivate = (word: string): boolean => this.isKnownPrivate(word, reach);
    return mapAround(text, this.keptPattern, (rest) =>
      replaceRuns(rest, isPrivate, (name) => this.standIns.numbered(name, this.stemOf(name) ?? "name")),
    );
  }

  /** Replaces the names given to --hide. */
  hidden(text: string): string {
    if (!this.hiddenPattern) return text;
    const hide = (name: string): string => this.standIns.numbered(name, "name");
    return mapAround(text, MASK, (rest) => mapAround(rest, this.hiddenPattern, (part) => part, hide));
  }

  private replaceWords(text: string, isPrivate: (word: string) => boolean, stem: Stem, reach: Reach): string {
    const replace = (name: string): string => this.whole(name, this.stemOf(name) ?? stem, reach);
    const inWords = (part: string): string =>
      replaceRuns(part, (word) => isPrivate(word) && !STAND_IN.test(word), replace);
    return mapAround(text, this.keptPattern, (rest) =>
      mapAround(rest, IPV4, inWords, (address) => this.address(address)),
    );
  }

  private stemOf(name: string): Stem | undefined {
    return this.privateWords.get(lowerWordsIn(name)[0] ?? "")?.stem;
  }

  private isKnownPrivate(word: string, wanted: Reach): boolean {
    const lower = word.toLowerCase();
    const vendor = this.vendorWords.get(lower);
    // An account may be named after the operator. A harness may as well be in a folder that is named after the user.
    if (vendor === "operator") return false;
    const least = vendor ? REACH.user : wanted;
    const reaches = (part: string, reach: number): boolean => (this.privateWords.get(part)?.reach ?? 0) >= reach;
    if (reaches(lower, least)) return true;
    if (this.isPublic(word)) return false;
    if (partsOf(word).some((part) => part.length > 2 && reaches(part, least))) return true;
    const leastJoined = Math.max(least, REACH.owner);
    for (let length = Math.min(lower.length - 1, MAX_JOINED_LENGTH); length >= MIN_JOINED_LENGTH; length--)
      if (reaches(lower.slice(0, length), leastJoined) || reaches(lower.slice(-length), leastJoined)) return true;
    return false;
  }
}
