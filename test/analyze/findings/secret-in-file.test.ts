import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { API_KEY, filler } from "../../support/secrets.ts";

const PATH = "/srv/settings/variables";
const withVariable = (line, mode = 0o644) => boxWith({ [PATH]: { text: `${line}\n`, mode } });

itRaises("secret-in-file", [
  ["a permanent key in a file that a unit names", withVariable(`LLM=${API_KEY}`), "high", [`${PATH}:LLM:long-lived`]],
  ["a password of no known form", withVariable(`DB_PASSWORD=${filler(12)}`), "medium", [`${PATH}:DB_PASSWORD`]],
]);

itRulesOut("secret-in-file", [
  ["a key in a file that only root can read", withVariable(`LLM=${API_KEY}`, 0o600)],
  ["a reference to another variable", withVariable("API_KEY=$FROM_VAULT")],
]);
