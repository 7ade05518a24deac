export type Lifetime = "short-lived" | "long-lived" | "unknown";

/** The kinds of token that their own form gives away. */
const TOKENS: [kind: string, lifetime: Lifetime, form: RegExp][] = [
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

/** The kinds that only what stands around them gives away. A token of a known kind says more. */
const SETTINGS: typeof TOKENS = [
  ["registry-login", "long-lived", /"auth"\s*:\s*"[\w+/]{8}|^_auth *= *[\w+/]{8}/m],
  ["password", "long-lived", /(?:^|\s)password[ \t]+[^\s=:]\S{3}|:\/\/[^\s/:@]{0,200}:[^\s/@$<{]{4,400}@/],
];

const REFRESH = /refresh_?token"?\s*[:=]\s*"?(?!null)[\w/-]|"refresh"\s*:\s*"\w/i;
const EXPIRY = /session_?token|expiration|expires_?at/i;
/** Kubernetes makes its mounted token last a year, though it replaces it every hour. */
const MAX_SHORT_LIFE_LENGTH = 7 * 24 * 3600;

function jwtLifetimes(text: string): Lifetime[] {
  return Array.from(text.matchAll(/\.(eyJ[\w-]{8,4000})\./g), ([, encoded = ""]) => {
    const claims = Buffer.from(encoded, "base64url").toString();
    const [expires, issued] = [/"exp": ?(\d+)/, /"(?:iat|nbf)": ?(\d+)/].map((claim) => claim.exec(claims)?.[1]);
    return !expires || Number(expires) - Number(issued) > MAX_SHORT_LIFE_LENGTH ? "long-lived" : "short-lived";
  });
}

/** What a text holds, by its form alone. One that holds several kinds lasts as the longest of them does. */
export function classifyCredential(text: string): { kinds: string[]; lifetime: Lifetime } {
  const matching = (table: typeof TOKENS): [string, Lifetime][] =>
    table.flatMap(([kind, lifetime, form]) => (form.test(text) ? [[kind, lifetime]] : []));
  const tokens = [...matching(TOKENS), ...jwtLifetimes(text).map((lifetime) => ["jwt", lifetime] as const)];
  const found = [
    ...(tokens.length ? tokens : matching(SETTINGS)),
    ...(REFRESH.test(text) ? [["refresh-token", "long-lived"] as const] : []),
  ];
  const lifetimes = found.map(([, lifetime]) => lifetime);
  const isShort = lifetimes.length > 0 || EXPIRY.test(text);
  return {
    kinds: [...new Set(found.map(([kind]) => kind))],
    lifetime: lifetimes.includes("long-lived") ? "long-lived" : isShort ? "short-lived" : "unknown",
  };
}
