export type Lifetime = "short-lived" | "long-lived" | "unknown";

type Rule = [kind: string, lifetime: Lifetime, pattern: RegExp];
type Match = [kind: string, lifetime: Lifetime];

/** Tokens that are recognised by their own format. */
const TOKENS: Rule[] = [
  ["aws-access-key", "long-lived", /\bAKIA[A-Z0-9]{12}/],
  ["aws-session-key", "short-lived", /\bASIA[A-Z0-9]{12}/],
  ["aws-bedrock-key", "long-lived", /\bABSK[A-Za-z0-9+/]{20}/],
  ["private-key", "long-lived", /PRIVATE KEY-----|client-key-data"?: *"?\w{20}/],
  ["github-token", "long-lived", /\bgh[pour]_\w{20}|\bgithub_pat_\w{8}/],
  ["github-app-token", "short-lived", /\bghs_\w{20}/],
  ["gitlab-token", "long-lived", /\bgl(?:pat|dt|rt)-[\w-]{16}/],
  ["anthropic-key", "long-lived", /\bsk-ant-(?:api|admin)/],
  ["openrouter-key", "long-lived", /\bsk-or-v1-\w{20}/],
  ["openai-key", "long-lived", /\bsk-(?:(?:proj|svcacct|admin)-[\w-]{16}|[A-Za-z0-9]{32})/],
  ["google-key", "long-lived", /\bAIza[\w-]{30}/],
  ["hugging-face-token", "long-lived", /\bhf_[A-Za-z0-9]{30}/],
  ["npm-token", "long-lived", /\bnpm_[A-Za-z0-9]{30}/],
  ["pypi-token", "long-lived", /\bpypi-AgE[\w-]{20}/],
  ["crates-token", "long-lived", /\bcio[A-Za-z0-9]{32}\b/],
  ["rubygems-key", "long-lived", /\brubygems_[0-9a-f]{40}/],
  ["slack-token", "long-lived", /\bxox[abpr]-[\w-]{16}/],
  ["stripe-key", "long-lived", /\b[sr]k_live_\w{16}/],
];

/** Secrets that are recognised by the text around them. These are tried only if no token was found. */
const SETTINGS: Rule[] = [
  ["registry-login", "long-lived", /"auth"\s*:\s*"[\w+/]{8}|^_auth *= *[\w+/]{8}/m],
  ["password", "long-lived", /(?:^|\s)password[ \t]+[^\s=:]\S{3}|:\/\/[^\s/:@]{0,200}:[^\s/@$<{]{4,400}@/],
];

const REFRESH = /refresh_?token"?\s*[:=]\s*"?(?!null)[\w/-]|"refresh"\s*:\s*"\w/i;
const EXPIRY = /session_?token|expiration|expires_?at/i;
/** Kubernetes makes its mounted token last a year, though it replaces it every hour. */
const MAX_SHORT_LIFETIME_SECONDS = 7 * 24 * 3600;

function findJwts(text: string): Match[] {
  return Array.from(text.matchAll(/\.(eyJ[\w-]{8,4000})\./g), ([, encoded = ""]) => {
    const claims = Buffer.from(encoded, "base64url").toString();
    const expires = /"exp": ?(\d+)/.exec(claims)?.[1];
    const issued = /"(?:iat|nbf)": ?(\d+)/.exec(claims)?.[1];
    const isLongLived = !expires || Number(expires) - Number(issued) > MAX_SHORT_LIFETIME_SECONDS;
    return ["jwt", isLongLived ? "long-lived" : "short-lived"];
  });
}

/** The kinds of credential in a text, judged by format alone, and the longest of their lifetimes. */
export function classifyCredential(text: string): { kinds: string[]; lifetime: Lifetime } {
  const isInText = ([, , pattern]: Rule): boolean => pattern.test(text);
  const tokens = [...TOKENS.filter(isInText), ...findJwts(text)];
  const found: (Rule | Match)[] = tokens.length ? tokens : SETTINGS.filter(isInText);
  if (REFRESH.test(text)) found.push(["refresh-token", "long-lived"]);
  const kinds = [...new Set(found.map(([kind]) => kind))];
  if (found.some(([, lifetime]) => lifetime === "long-lived")) return { kinds, lifetime: "long-lived" };
  return { kinds, lifetime: found.length || EXPIRY.test(text) ? "short-lived" : "unknown" };
}
