const TIME = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
/** The journal's own lines start with a time too, and their reader needs it. */
const NOT_JOURNAL = String.raw`(?!(?:\S+ )?(?:kernel|systemd\[1\]):)`;

/** What a logger puts before each line, outermost first. */
const PREFIXES = [
  // gh run view --log, and kubectl logs --prefix
  /^[^\t]{1,100}\t[^\t]{1,200}\t\ufeff?(?=\d{4}-\d\d-\d\dT)/,
  /^\[pod\/[\w./-]{1,200}\](?: |$)/,
  // docker compose and docker build
  /^[\w.-]{1,60}[-_]\d{1,3} +\|(?: |$)/,
  /^[\w.-]{1,60} {2,40}\|(?: (?!.*\|)|$)/,
  /^#\d{1,4} \d{1,5}\.\d{1,3}(?: |$)/,
  // Zuul and Logback set a bar after the time
  new RegExp(String.raw`^ {0,8}${TIME} \|(?: |$)`),
  new RegExp(String.raw`^(?:${TIME}|\[${TIME}\])(?: ${NOT_JOURNAL}|$)(?:std(?:out|err) [FP](?: |$)|\d\d[OE]\+? )?`),
  /^(?:INFO|DEBUG|\[(?:INFO|DEBUG|info|stdout)\]):?(?: |$)/,
  // The tags of a chat's tool results and of HTML, at either end of a line
  /^(?:<(?:pre|code|(?:bash-)?stdout|output)>)+|(?:<\/(?:pre|code|(?:bash-)?stdout|output)>){1,3}$/g,
];

const NUMBERED = /^ {0,8}(\d{1,6})(\t|→| ?[|│:] ?| {1,2}|$)(.*)/;
const MIN_NUMBERED = 3;

function withoutLogPrefix(line: string): string {
  // GitHub Actions shows each step's command like this.
  return PREFIXES.reduce((rest, prefix) => rest.replace(prefix, ""), line).replace(
    /^##\[group\]Run |^\[command\]/,
    "$ ",
  );
}

/** As `cat -n`, an editor or an agent's file viewer shows them. A table of PIDs has no prompt, so it keeps its numbers. */
function withoutLineNumbers(lines: readonly string[]): readonly string[] {
  const result = [...lines];
  const filled = lines.filter(Boolean).length;
  for (let start = 0, end = 0; start < lines.length; start = Math.max(end, start + 1)) {
    const run: RegExpExecArray[] = [];
    for (end = start; end < lines.length; end++) {
      const match = NUMBERED.exec(lines[end] as string);
      if (!match || (run[0] && Number(match[1]) !== Number(run[0][1]) + run.length)) break;
      run.push(match);
    }
    const isWholeText = run.length >= filled;
    const isSure = run.some(
      ([, , separator = "", rest = ""]) =>
        /[→|│]/.test(separator) || (separator === "\t" && !/^\d+\s/.test(rest)) || /^\s*(?:\S*[$#] |@@ )/.test(rest),
    );
    if (isSure && run.length >= (isWholeText ? 1 : MIN_NUMBERED))
      for (const [i, match] of run.entries()) result[start + i] = match[3] as string;
  }
  return result;
}

/** The lines without log prefixes, line numbers and the spaces that a terminal padded them with. */
export function withoutPrefixes(lines: readonly string[]): readonly string[] {
  const plain = withoutLineNumbers(lines.map(withoutLogPrefix));
  const isPadded = plain.filter((line) => line.endsWith("   ")).length > plain.length / 2;
  return isPadded ? plain.map((line) => line.trimEnd()) : plain;
}
