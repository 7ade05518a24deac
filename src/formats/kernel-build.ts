/** Who built a kernel, with what and when, as far as its build string says. */
export interface KernelBuild {
  /** The distribution that signs its own builds in the string. */
  distribution?: string;
  /** The account and host that ran the build, if they are a well-known builder's. */
  builder?: string;
  compiler?: string;
  /** As in `2025-11-09`. */
  date?: string;
}

const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

/** `Mon Jan  1 00:00:00 UTC 2024`, `Sat, 04 Jan 2025 10:00:00 +0000`, or Debian's `(2025-11-09)`. */
function dateIn(text: string): string | undefined {
  const { month, day, year } =
    (
      /\b(?<month>[A-Z][a-z]{2}) +(?<day>\d\d?) [\d:]+ (?:\S+ )?(?<year>\d{4})/.exec(text) ??
      /\b(?<day>\d\d?) (?<month>[A-Z][a-z]{2}) (?<year>\d{4})/.exec(text)
    )?.groups ?? {};
  const number = MONTHS.indexOf(month ?? "?") / 3 + 1;
  const date = number >= 1 && `${year}-${String(number).padStart(2, "0")}-${day?.padStart(2, "0")}`;
  return date || /\((\d{4}-\d\d-\d\d)\)/.exec(text)?.[1];
}

/** `Linux version 6.1.0 (builder@host) (gcc-12 (Debian 12.2.0-14) 12.2.0, GNU ld 2.40) #1 SMP Debian 6.1.158-1 (2025-11-09)` */
export function parseKernelBuild(line: string): KernelBuild {
  const version = line.slice(Math.max(0, line.lastIndexOf(" #")));
  const [, name, release] = /\b(gcc|clang)\S*(?: version| \([^)]*\))? (\d+(?:\.\d+)+)/.exec(line) ?? [];
  const date = dateIn(version);
  return {
    distribution: /\b(Debian|Ubuntu|Alpine)\b/.exec(version)?.[1],
    builder: /^Linux version \S+ \(([\w.-]+@[\w.-]+)\)/.exec(line)?.[1],
    compiler: name && `${name === "gcc" ? "GCC" : "Clang"} ${release}`,
    // A reproducible build dates itself to the start of Unix time.
    date: date && date > "1991" ? date : undefined,
  };
}
