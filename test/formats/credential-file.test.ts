import { describe, expect, it } from "vitest";
import { classifyCredential } from "../../src/formats/credential-file.ts";
import { filler } from "../support/secrets.ts";

it.each([
  [`aws_access_key_id = ASIA${"A".repeat(16)}`, "short-lived"],
  [`aws_access_key_id = AKIA${"A".repeat(16)}`, "long-lived"],
  ['{"expiresAt": 1, "refreshToken": "x"}', "long-lived"],
  [`a.${Buffer.from('{"exp":1,"sub":"x"}').toString("base64url")}.b`, "short-lived"],
  ["machine example.com password x", "unknown"],
])("the credential %s is %s", (text, lifetime) => expect(classifyCredential(text).lifetime).toBe(lifetime));

const jwt = (claims) => `eyJhbGciOiJub25lIn0.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.sig`;

describe("a credential is classed by its form", () => {
  it.each([
    [`github.com:\n  oauth_token: gho_${filler(36)}`, "github-token", "long-lived"],
    [`https://oauth2:glpat-${filler(20)}@gitlab.example`, "gitlab-token", "long-lived"],
    [`https://x-access-token:ghs_${filler(36)}@github.com`, "github-app-token", "short-lived"],
    [`{"OPENAI_API_KEY":"sk-proj-${filler(40)}"}`, "openai-key", "long-lived"],
    ['{"auths":{"r.example":{"auth":"dXNlcjpwYXNz"}}}', "registry-login", "long-lived"],
    [`users:\n- user:\n    client-key-data: ${filler(60)}`, "private-key", "long-lived"],
    ["machine h.example login ada password hunter22", "password", "long-lived"],
    [jwt({ iat: 1e9, exp: 1e9 + 3600 }), "jwt", "short-lived"],
    [jwt({ iat: 1e9, exp: 1e9 + 365 * 86400 }), "jwt", "long-lived"],
    [jwt({ sub: "never expires" }), "jwt", "long-lived"],
    ['{"accessToken":"x","expiresAt":1,"refreshToken":"abc"}', "refresh-token", "long-lived"],
    ['{"accessToken":"x","expiresAt":1,"refreshToken":null}', undefined, "short-lived"],
    ['{"credsStore":"desktop"}', undefined, "unknown"],
  ])("%s", (text, kind, lifetime) => expect(classifyCredential(text)).toEqual({ kinds: kind ? [kind] : [], lifetime }));
});
