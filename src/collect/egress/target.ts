import { type Endpoint, parseEndpoint } from "../../formats/endpoint.ts";
import { InputError } from "../../util/errors.ts";

/** Parses the value of --tls. */
export function parseTarget(text: string): Endpoint {
  const target = parseEndpoint(text);
  // The text is not repeated: a mistaken URL may hold a password.
  if (!target) throw new InputError("--tls takes HOST or HOST:PORT, with a port from 1 to 65535");
  return target;
}
