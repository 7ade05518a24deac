import { TENANT } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const withNetrc = (uid) => boxWith({ "/home/agent/.netrc": { uid, mode: 0o600 } });

itRaises("credential-readable", [
  ["a .netrc that the tenant owns", withNetrc(TENANT), "medium", ["/home/agent/.netrc"]],
]);

itRulesOut("credential-readable", [["a .netrc that only root can read", withNetrc(0)]]);
