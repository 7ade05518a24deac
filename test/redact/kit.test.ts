import { expect, it } from "vitest";
import { redactKitName, withoutSecrets } from "../../src/redact/kit.ts";

it.each(["pdf", "Brave Search", "@acme/server", "afterMCPExecution", "日报", "claude-sonnet-4-5-20250929"])(
  "keeps the name %s",
  (name) => {
    expect(redactKitName(name)).toBe(name);
  },
);

it.each([
  "sk-ant-api03-abcdefgh",
  "aB3dE5fG7hJ9kL1m",
  "ada@example.com",
  "https://a.example",
  "this is a whole long sentence",
  "a\nb",
])("masks %s where a name should be", (name) => {
  expect(redactKitName(name)).toBe("<redacted>");
});

it("leaves out of a digest what could be a password, and keeps what says which program runs", () => {
  const command = (password, program) => [
    "npx",
    program,
    "--password",
    password,
    `--api-key=${password}`,
    `postgres://u:${password}@db/x`,
  ];
  expect(withoutSecrets(command("hunter2", "@a/db"))).toEqual(withoutSecrets(command("letmein", "@a/db")));
  expect(withoutSecrets(command("hunter2", "@a/db"))).not.toEqual(withoutSecrets(command("hunter2", "@b/db")));
});
