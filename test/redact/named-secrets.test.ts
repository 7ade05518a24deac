import { expect, it } from "vitest";
import { namedSecrets } from "../../src/redact/named-secrets.ts";
import { filler } from "../support/secrets.ts";

it.each([
  [`Environment=DB_PASSWORD=${filler(12)} LOG=info`, [{ name: "DB_PASSWORD" }]],
  [`Environment="A=1" "LLM=sk-ant-api03-${filler(30)}"`, [{ name: "LLM", kind: "anthropic-key" }]],
  [`export SERVICE_TOKEN='${filler(16)}'`, [{ name: "SERVICE_TOKEN" }]],
  [`<password>${filler(12)}</password>`, [{ name: "password" }]],
  [`index-url = https://ada:${filler(12)}@packages.example/simple`, [{ name: "index-url", kind: "password" }]],
  [`ExecStart=/bin/opd ghp_${filler(36)}`, [{ kind: "github-token" }]],
  ["API_KEY=$FROM_VAULT\nTOKEN_FILE=/run/token\nSECRET=changeme-now\nMAX_TOKENS=100000000\nAUTH=none", []],
  ['{"apiKeyHelper":"/bin/get-key","env_key":"OPENAI_API_KEY","tokenExpiresAt":"2026-01-01T00:00:00Z"}', []],
])("finds the secrets in %j by name", (text, secrets) => {
  expect(namedSecrets(text)).toMatchObject(secrets);
  expect(JSON.stringify(namedSecrets(text))).not.toContain("a1B2");
});
