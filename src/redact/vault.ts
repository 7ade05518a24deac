import { probes } from "../catalogue/generated/probes.ts";
import { splitWords } from "../util/text.ts";
import { isTokenLike, redactPath, redactUrl } from "./values.ts";

const { vaultFolders, authorLength } = probes.collection.limits;

/** Folders with plain names. Any other could be the title of a note. */
export function plainFolders(names: readonly string[]): string | undefined {
  const plain = names.filter((name) => /^[a-z][a-z_-]*$/.test(name) && !isTokenLike(name));
  return plain.slice(0, vaultFolders).join(",") || undefined;
}

/** The name and the mail domain. The mailbox is personal. */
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
  // A transport helper's address is a command line.
  if (/^[a-z]+::/.test(url)) return `${url.split("::")[0]}::<redacted>`;
  return url.startsWith("/") ? redactPath(url) : redactUrl(url, true);
}
