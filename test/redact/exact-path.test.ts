import fc from "fast-check";
import { expect, it } from "vitest";
import { exactPath, exactPathOfBytes } from "../../src/redact/exact-path.ts";
import { REACHED } from "../../src/sources/reach-files.ts";

const bytes = fc.uint8Array({ maxLength: 12 }).map((name) => `/${Buffer.from(name).toString("latin1")}`);

it("stores any bytes so that they come back from a record", () => {
  const decode = (stored) =>
    Buffer.from(stored)
      .toString("latin1")
      .replace(/%(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  fc.assert(
    fc.property(bytes, (path) => {
      const stored = REACHED.parse(REACHED.format({ path: exactPathOfBytes(path), can: "r" })).path;
      expect(decode(stored)).toBe(path);
    }),
    { seed: 22, numRuns: 2000 },
  );
});

it.each(["/etc/ssl/Actalis_Root_CA_G2.crt", "/opt/données 2027/a=b", "/usr/lib/x86_64-linux-gnu/libpcre2-8.so.0"])(
  "keeps %s as it is",
  (path) => expect([exactPath(path), exactPathOfBytes(Buffer.from(path).toString("latin1"))]).toEqual([path, path]),
);

it.each([
  "ghp_zqxAbCdEfGh12345678",
  "key.sk-ant-zqx1234567890",
  "aB3dE5fG7h-zqx1lMn0pQ_rS2tU",
  "9f86d081884c7d659a2feaa0c55ad015",
])("masks %s, and still tells it from another", (name) => {
  const [one, other] = [name, `${name}0`].map((each) => exactPath(`/run/${each}`));
  expect(one).toMatch(/^\/run\/<(?:redacted|id):[0-9a-f]{12}>$/);
  expect(one).not.toBe(other);
});
