import { parseRoute6Line, parseRouteLine } from "../../formats/proc-net.ts";
import { ROUTE } from "../../sources/reach.ts";
import { compact, unique } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";

export function readRoutes({ files }: ReadContext): Lines {
  const [ipv4, ipv6] = ["route", "ipv6_route"].map((table) => files.read(`/proc/net/${table}`).value?.split("\n"));
  if (!ipv4) return undefined;
  const routes = compact([...ipv4.map(parseRouteLine), ...(ipv6 ?? []).map(parseRoute6Line)]);
  return unique(
    routes.map(({ to, via, device, isRejecting }) =>
      ROUTE.format({ to, via, dev: device, rejects: isRejecting ? "yes" : undefined }),
    ),
  );
}
