import { describeError, InputError } from "../util/errors.ts";
import { scanCommand } from "./commands/scan.ts";
import { runHelper } from "./helper.ts";
import { HELPER_FLAG } from "./helper-flag.ts";
import { printMessage } from "./output.ts";

function reportFailure(error: unknown): number {
  if (error instanceof InputError) {
    printMessage(error.message);
  } else if (process.env.GUESTSCOPE_DEBUG && error instanceof Error) {
    for (const line of `internal error, please report it: ${error.stack}`.split("\n")) printMessage(line);
  } else {
    printMessage(`internal error, please report it (GUESTSCOPE_DEBUG=1 shows where): ${describeError(error)}`);
  }
  return 2;
}

async function run(argv: string[]): Promise<number> {
  if (!argv.length) return scanCommand({});
  if (argv[0] === HELPER_FLAG) return runHelper(argv[1]);
  return (await import("./command-line.ts")).runCommandLine(argv);
}

// All output has been written by then, and a child that is stuck in the kernel must not keep us alive.
run(process.argv.slice(2))
  .catch(reportFailure)
  .then((exitCode) => process.exit(exitCode));
