import { splitWords } from "../util/text.ts";

export interface SearchList {
  domains: string[];
  /** A name with fewer dots than this is tried in the domains first. */
  ndots: number;
}

/**
 * Reads `search corp.example` and `options ndots:5`. As in resolv.conf(5), the last `search` or `domain` line counts,
 * and the variables LOCALDOMAIN and RES_OPTIONS override the file.
 */
export function parseSearchList(text: string, localDomain?: string, resolverOptions = ""): SearchList {
  const lines = text.split("\n").map((line) => splitWords(line.replace(/[#;].*/, "")));
  const listed = lines.findLast(([keyword]) => keyword === "search" || keyword === "domain")?.slice(1) ?? [];
  const options = [...lines.filter(([keyword]) => keyword === "options").flat(), ...splitWords(resolverOptions)];
  const ndots = options.findLast((option) => /^ndots:\d+$/.test(option))?.slice("ndots:".length);
  const domains = localDomain === undefined ? listed : splitWords(localDomain);
  return {
    domains: domains.map((domain) => domain.toLowerCase().replace(/\.$/, "")).filter(Boolean),
    ndots: Number(ndots ?? 1),
  };
}

/** The names that a resolver asks for, in its order. */
export function namesToTry(name: string, { domains, ndots }: SearchList): string[] {
  const searched = domains.map((domain) => `${name}.${domain}`);
  return name.split(".").length > ndots ? [name, ...searched] : [...searched, name];
}
