export function splitWords(text: string): string[] {
  const trimmed = text.trim();
  return trimmed ? trimmed.split(/\s+/) : [];
}

/** Splits at the first separator. The second half is undefined when there is none. */
export function splitOnce(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function isUnder(path: string, directory: string): boolean {
  return directory === "/" || (path.startsWith(directory) && (path[directory.length] ?? "/") === "/");
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Drops the undefined, false and empty entries of a list built from conditions. */
export function compact<T>(items: readonly (T | undefined | false | "" | 0)[]): T[] {
  return items.filter(Boolean) as T[];
}

export function toNumber(text: string | undefined): number | undefined {
  const value = text?.trim() ? Number(text) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/** A number as hex digits of a fixed width, without `0x`. */
export function toHex(text: string | undefined, digits: number): string | undefined {
  return toNumber(text)?.toString(16).padStart(digits, "0");
}

export function listOf(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** The first few items, and how many more there are. */
export function someOf(items: readonly string[], most = 4): string {
  return items.length > most ? `${items.slice(0, most).join(", ")} and ${items.length - most} more` : items.join(", ");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 3)}...` : text;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function uncapitalize(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}

/** The folders that an absolute path lies in, nearest first: `/a/b/c` gives `/a/b`, `/a` and `/`. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let slash = path.lastIndexOf("/"); slash > 0; slash = path.lastIndexOf("/", slash - 1))
    folders.push(path.slice(0, slash));
  return path.length > 1 && path.startsWith("/") ? [...folders, "/"] : folders;
}
