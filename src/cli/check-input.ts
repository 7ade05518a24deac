import { planFor } from "../catalogue/plan.ts";
import { checkCapture, type Gate } from "../report/check/checked-box.ts";
import type { CheckedBox } from "../report/check/types.ts";
import { InputError } from "../util/errors.ts";
import { type Input, loadInput, nameOf } from "./inputs.ts";

/** Makes the function that checks one input of a fleet. An unreadable input gives an `error` result. */
export function inputChecker(gate: Gate): (input: Input) => CheckedBox {
  const plan = planFor(gate.catalogue);
  return (input) => {
    try {
      return checkCapture(nameOf(input), loadInput(input, plan), gate);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { input: nameOf(input), status: "error", message: error.message };
    }
  };
}
