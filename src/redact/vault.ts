import { probes } from "../catalogue/probes.ts";
import { splitWords } from "../util/text.ts";
import { isTokenLike, redactPath, redactUrl } from "./values.ts";

const { vaultFolders, authorLength } = probes.collection.limits;

/** The folder names that are single lower-case words, joined by commas. Any other name could be the title of a note. */
export function plainFolders(names: readonly string[]): string | undefined {
  const plain = names.filter((name) => /^[a-z][a-z_-]*$/.test(name) && !isTokenLike(name));
  return plain.slice(0, vaultFolders).join(",") || undefined;
}

/** `Ada <ada@example.com>` becomes `Ada <...@example.com>`. */
export function redactAuthor(author: string): string {
  const open = author.lastIndexOf("<");
  const written = (open < 0 ? author : author.slice(0, open)).trim().slice(0, authorLength);
  const name = splitWords(written)
    .map((word) => redactPath(word.replace(/.*@/, "...@")))
    .join(" ");
  const domain = /@([A-Za-z0-9.-]+)>/.exec(author.slice(Math.max(0, open)))?.[1];
  return domain ? `${name} <...@${domain}>` : name;
}

export function redactRemote(url: string): string {
  // In `ext::COMMAND` and other remote helpers the address can be a command line, which may hold anything.
  if (/^[a-z]+::/.test(url)) return `${url.split("::")[0]}::<redacted>`;
  return url.startsWith("/") ? redactPath(url) : redactUrl(url, true);
}
