import { isCodingAgent, type OwnCode, SCALE_LIMITS, type Scale, type Sign } from "../../../process/vocabulary.ts";
import type { SearchResult } from "../program-search.ts";
import { installedFolderOf } from "./imports.ts";

/** Adds up the signs in the files of one package. */
export class CodeTally implements OwnCode {
  readonly signs: Sign[] = [];
  private bytes = 0;
  private hasBundledFile = false;

  add({ signs = [], bytes = 0 }: Pick<SearchResult, "signs" | "bytes">): void {
    for (const sign of signs) if (!this.signs.includes(sign)) this.signs.push(sign);
    this.bytes += bytes;
    this.hasBundledFile ||= signs.length > 0 && bytes > SCALE_LIMITS.sourceFileBytes;
  }

  get scale(): Scale {
    if (this.hasBundledFile) return "bundle";
    return this.bytes > SCALE_LIMITS.scriptBytes ? "package" : "script";
  }
}

/** `@maker` of `/app/node_modules/@maker/cli` */
function npmScopeOf(folder: string | undefined): string | undefined {
  return /\/(@[^/]+)\/[^/]+$/.exec(folder ?? "")?.[1];
}

/** The signs in each package that a program loads. All the code that was not installed counts as one package. */
export class PackageTallies {
  private readonly tallies = new Map<string | undefined, CodeTally>();
  own = new CodeTally();

  constructor(private readonly ownFolder: string | undefined) {
    this.tallies.set(ownFolder, this.own);
  }

  add(file: string, source: SearchResult): void {
    const folder = installedFolderOf(file);
    const tally = this.tallies.get(folder) ?? new CodeTally();
    this.tallies.set(folder, tally);
    tally.add(source);
    if (!source.signs?.length || !isCodingAgent(tally)) return;
    // `@maker/cli` only launches `@maker/core`.
    const scope = npmScopeOf(folder);
    if (scope && scope === npmScopeOf(this.ownFolder)) this.own = tally;
  }

  ownCode(): OwnCode {
    const { signs, scale } = this.own;
    // A gateway such as LiteLLM has an agent's words too, since it passes on what agents say.
    const isAgent = (tally: CodeTally): boolean =>
      tally !== this.own && isCodingAgent(tally) && !tally.signs.includes("model-routes");
    return { signs: [...this.tallies.values()].some(isAgent) ? [...signs, "loads-agent"] : signs, scale };
  }
}
