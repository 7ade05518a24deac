import { expect, it } from "vitest";
import { addressKind } from "../../src/formats/address.ts";

it.each([
  ["192.0.2.2", "documentation (RFC 5737)"],
  ["198.19.0.2", "benchmarking (RFC 2544)"],
  ["169.254.0.21", "link-local"],
  ["100.64.0.1", "carrier-grade NAT"],
  ["fd8b::2", "private"],
  ["::ffff:10.0.0.1", "private"],
  ["8.8.8.8", "public"],
  ["1234", "not an address"],
])("%s is %s", (address, kind) => expect(addressKind(address)).toBe(kind));
