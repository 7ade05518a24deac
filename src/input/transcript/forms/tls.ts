import { probes } from "../../../catalogue/probes.ts";
import type { ValuesOf } from "../../../model/records.ts";
import { redactText } from "../../../redact/text.ts";
import { redactUrl } from "../../../redact/values.ts";
import { ATTEMPT, CERTIFICATE, outcomeOfConnect } from "../../../sources/tls.ts";
import type { Pasted } from "../line-readers.ts";
import type { LineReader, ParseContext } from "../parse-context.ts";

/** A line that names a certificate's subject or issuer, and so needs no command before it. */
const CERTIFICATE_LINE = /^(?:\* +(?:subject|issuer): |(?:subject|issuer)=|\d s:|i:)/;
/** The rest of openssl's and curl's output, headers included, which is understood and not kept. */
const OTHER_LINE = /^(?:[*<{}] |---|depth=|verify |CONNECTED|Certificate chain|Server certificate|Verif|[av]:)/;

/** The common name in `C = US, O = Example, CN = Example CA`, or else all the values. */
function printedCommonName(name: string): string {
  const commonName = /\bCN ?= ?([^,;/]+)/.exec(name)?.[1] ?? name.replace(/\w+ ?= ?/g, "");
  return redactText(commonName).slice(0, probes.collection.limits.subjectLength);
}

function target(context: ParseContext): { host: string; port: string } {
  const args = context.step("openssl", "curl")?.args ?? [];
  const typed = args.includes("-connect")
    ? args[args.indexOf("-connect") + 1]
    : args.findLast((arg) => arg.startsWith("https://"));
  const [, host = "an unnamed host", port = "443"] =
    /^(?:https:\/\/)?(?:<\w+>@)?([\w.-]+)(?::(\d+))?/.exec(redactUrl(typed ?? "")) ?? [];
  return { host, port };
}

/** `openssl s_client` and `curl -v`. Neither says whether the root is a public one, so `trust` is left unset. */
const tlsLine: LineReader = (text, context) => {
  const { builder } = context;
  const isExpected = context.step("openssl", "curl") !== undefined;
  if (!isExpected && (context.steps.length > 0 || !CERTIFICATE_LINE.test(text))) return false;
  const { host, port } = target(context);
  const key = `${host}:${port}`;
  const record = (values: ValuesOf<typeof ATTEMPT>): true => {
    const outcome = builder.field(ATTEMPT, key, "outcome") ?? "connected";
    return builder.merge(ATTEMPT, key, { host, port, outcome, ...values });
  };
  const certificate = (depth: string, values: ValuesOf<typeof CERTIFICATE>): true => {
    record({ outcome: "handshake" });
    return builder.merge(CERTIFICATE, `${key} ${depth}`, values);
  };
  const line = text.replace(/^\* +/, "");
  const [, depth, chained] = /^(\d) s:(.+)/.exec(line) ?? [];
  if (depth && chained) {
    context.next = (issuer) =>
      issuer.startsWith("i:") && certificate(depth, { issuer: printedCommonName(issuer.slice(2)) });
    return certificate(depth, { subject: printedCommonName(chained) });
  }
  const [, role, name] = /^(subject|issuer)[:=] ?(.*=.+)/.exec(line) ?? [];
  if (role && name) return certificate("0", { [role]: printedCommonName(name) });
  const address = /^(?:Connected to|Established connection to) \S+ \(([\da-f.:]+)[ )]/.exec(line)?.[1];
  const proxy = /^Uses proxy env variable \w+ == '(.+)'/.exec(line)?.[1];
  const refusal = /CONNECT tunnel failed, response (\d{3})|code (\d{3}) from proxy after CONNECT/
    .exec(line)
    ?.slice(1)
    .find(Boolean);
  if (proxy && !line.includes("no_proxy")) return record({ proxy: redactUrl(proxy), via: "proxy" });
  if (refusal) return record({ outcome: outcomeOfConnect(refusal), problem: `HTTP ${refusal}` });
  const version = /^(?:SSL connection using|New,|Protocol *:) (TLSv[\d.]+)/.exec(line)?.[1];
  const alpn = /^ALPN(?: protocol:|[:,] server accepted(?: to use)?) (\S+)$/.exec(line)?.[1];
  const problem = /^(?:Verify return code: [1-9]\d* \(|SSL certificate problem: )([a-z -]{1,80})/.exec(line)?.[1];
  if (version || alpn || problem) return record({ outcome: "handshake", version, alpn, problem });
  if (/^(?:connect to|Failed to connect).*refused/.test(line)) return record({ outcome: "refused" });
  if (address) return record(builder.field(ATTEMPT, key, "proxy") ? {} : { address });
  return isExpected && OTHER_LINE.test(text);
};

export const PASTED_TLS: Pasted = { lines: [tlsLine] };
