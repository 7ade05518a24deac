const PREFIXES = "BKMGTPE";

/** A size as lsblk prints it: powers of 1024, with one decimal unless it is zero. */
export function formatSize(bytes: number): string {
  const power = Math.min(PREFIXES.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))}${PREFIXES[power]}`;
}

/** Parses `45.6M`, `7.8Gi` or `512 kB` into bytes. A number with no unit is multiplied by `defaultUnitBytes`. */
export function parseSize(text: string, defaultUnitBytes = 1): number | undefined {
  const [, amount, prefix] = /^(\d{1,20}(?:[.,]\d{1,6})?) ?(?:([BKMGTPE])i?B?)?$/i.exec(text) ?? [];
  if (!amount) return undefined;
  const unitBytes = prefix ? 1024 ** PREFIXES.indexOf(prefix.toUpperCase()) : defaultUnitBytes;
  return Math.round(Number(amount.replace(",", ".")) * unitBytes);
}

export function formatSeconds(seconds: number): string {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 120) return `${Number(seconds.toFixed(3))} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Number((seconds / 3600).toFixed(1))} h` : `${Math.round(seconds / 86_400)} days`;
}
