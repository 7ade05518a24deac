import type { Analysis } from "../analyze/analyze.ts";
import { pathAccess } from "../sources/named-paths.ts";
import { outcomesFor } from "../sources/shared/host-table.ts";
import { holdsUnless, type ItemResult, itemResult } from "./check-result.ts";

/** For `unreadable` and `unwritable`. */
export function checkPath(path: string, action: "read" | "write", { facts }: Analysis): ItemResult {
  const access = pathAccess(facts.access.namedPaths, path, action);
  const isUnsettled = access.answer === "untried" || access.answer === "not-asked";
  return itemResult(path, holdsUnless(access.answer === "allowed", isUnsettled), { code: "path", action, access });
}

/** A host is blocked only if it was refused by each way that there is. */
export function checkBlocked(host: string, { facts, coverage }: Analysis): ItemResult {
  const outcomes = outcomesFor(facts.egress, host);
  const ways = [outcomes.direct, outcomes.proxied];
  const getsThrough = ways.some((way) => way === "allowed" || way === "intercepted");
  const isUnsettled = coverage.isRefused("tls") || ways.some((way) => way === "unclear" || way === "not tried");
  return itemResult(host, holdsUnless(getsThrough, isUnsettled), { code: "host", ...outcomes });
}
