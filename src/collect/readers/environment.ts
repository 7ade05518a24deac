import { redactVariable } from "../../redact/words.ts";
import { compact } from "../../util/text.ts";
import type { Lines, ReadContext } from "../read-context.ts";
import { NOT_UNDER_ROOT } from "../read-context.ts";

export function readEnvironment(context: ReadContext): Lines {
  const {
    environment,
    settings: { plan },
  } = context;
  if (!environment) return context.recordOutcome(NOT_UNDER_ROOT);
  return compact(Object.entries(environment).map(([name, value = ""]) => redactVariable(name, value, plan))).sort();
}
