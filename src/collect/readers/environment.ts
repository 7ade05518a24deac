import { redactVariable } from "../../redact/words.ts";
import { compact } from "../../util/text.ts";
import { type Lines, NOT_UNDER_ROOT, type ReadContext } from "../read-context.ts";

export function readEnvironment(context: ReadContext): Lines {
  const { environment, settings } = context;
  if (!environment) return context.recordOutcome(NOT_UNDER_ROOT);
  const lines = Object.entries(environment).map(([name, value = ""]) => redactVariable(name, value, settings.plan));
  return compact(lines).sort();
}
