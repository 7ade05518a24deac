import { expect, it } from "vitest";
import { isPublicName } from "../../src/formats/hosts.ts";

it.each([
  ["api.example.com", true],
  ["e2b.local", false],
  ["host.docker.internal", false],
  ["localhost", false],
])("%s is public: %s", (name, isPublic) => expect(isPublicName(name)).toBe(isPublic));
