import { parseOtherTables, parseRoute6Line, parseRouteLine } from "../../formats/proc-net.ts";
import { ROUTE } from "../../sources/reach.ts";
import { compact, unique } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

export function readRoutes({ files }: ReadContext): Lines {
  const [ipv4, ipv6 = [], trie = []] = ["route", "ipv6_route", "fib_trie"].map((name) =>
    files.read(`/proc/net/${name}`).value?.split("\n"),
  );
  if (!ipv4) return undefined;
  const routes: { to: string; via?: string; device?: string; table?: string; isRejecting: boolean }[] = compact([
    ...ipv4.map(parseRouteLine),
    ...ipv6.map(parseRoute6Line),
    ...parseOtherTables(trie),
  ]);
  return unique(
    routes.map(({ to, via, device, table, isRejecting }) =>
      ROUTE.format({ to, via, dev: device, table, rejects: isRejecting ? "yes" : undefined }),
    ),
  );
}
