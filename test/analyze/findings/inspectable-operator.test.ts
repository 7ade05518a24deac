import { OPERATOR } from "../../support/fake-box.ts";
import { boxWith, fixtureWith, itRaises, itRulesOut } from "../../support/findings.ts";

itRaises("inspectable-operator", [
  ["an operator whose links are open", fixtureWith("rented"), "low", ["errand-runner"]],
  ["an operator and a harness whose links are open", fixtureWith("resident"), "medium", ["boxkeeper", "ponder"]],
]);

itRulesOut("inspectable-operator", [["an operator that runs as another user", boxWith(OPERATOR)]]);
