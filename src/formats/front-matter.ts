/**
 * The one-line values at the top of a skill's or a subagent's file. Agents accept front matter that is not valid YAML,
 * such as a description with a colon in it, so it is not parsed as YAML.
 *   ---
 *   name: pdf
 *   description: Fills in forms
 *   ---
 */
export function parseFrontMatter(text: string): Map<string, string> {
  const head = /^\uFEFF?\s*---[ \t]*\r?\n(.*?)^---/ms.exec(text.slice(0, 16 * 1024))?.[1] ?? "";
  const lines = head.matchAll(/^([\w-]+):[ \t]*(.*)/gm);
  return new Map(
    Array.from(lines, ([, key = "", value = ""]) => [
      key,
      value
        .replace(/ #.*/, "")
        .trim()
        .replace(/^(["'])(.*)\1$/, "$2"),
    ]),
  );
}
