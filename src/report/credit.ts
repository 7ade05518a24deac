import type { Credit } from "../analyze/types.ts";
import type { PlatformSignature } from "../catalogue/types.ts";
import { escapeInvisible } from "./render/escape.ts";

// https://github.com/OWNER/REPOSITORY/..., https://gist.github.com/OWNER/... or https://HOST/...
const PUBLISHER = /^https:\/\/(?:github\.com\/([^/]+\/[^/]+)|gist\.github\.com\/([^/]+)|([^/]+))/;

/** A signature file is untrusted, so only plain HTTPS addresses become links. */
export function isSafeLink(address: string): boolean {
  return /^https:\/\/[^\s<>"`\\]+$/.test(address) && escapeInvisible(address) === address;
}

/** Who published what is known of a platform. With no `author`, it is the site or repository of its main reference. */
export function creditOf({ author, references }: PlatformSignature): Credit {
  const [link] = [references.post ?? "", ...Object.values(references)].filter(isSafeLink);
  const publisher = PUBLISHER.exec(link ?? "")
    ?.slice(1)
    .find(Boolean);
  return { name: author ?? publisher ?? "the author of its signature file", link };
}
