import { describeError } from "../collect/system-errors.ts";
import { printMessage } from "./messages.ts";
import { HELPER_FLAG } from "./own-program.ts";

function reportFailure(error: unknown): number {
  // The build gives each part of the program its own copy of InputError, so instanceof cannot be used for it.
  if (error instanceof Error && error.name === "InputError") {
    printMessage(error.message);
  } else if (process.env.GUESTSCOPE_DEBUG && error instanceof Error) {
    for (const line of `internal error, please report it: ${error.stack}`.split("\n")) printMessage(line);
  } else {
    printMessage(`internal error, please report it (GUESTSCOPE_DEBUG=1 shows where): ${describeError(error)}`);
  }
  return 2;
}

async function run(argv: string[]): Promise<number> {
  if (!argv.length) return (await import("./commands/scan.ts")).scanCommand({});
  if (argv[0] === HELPER_FLAG) return (await import("./helper.ts")).runHelper(argv[1]);
  return (await import("./command-line.ts")).runCommandLine(argv);
}

// Exit at once, so that a child which is stuck in the kernel cannot keep us alive. All output is written synchronously.
run(process.argv.slice(2))
  .catch(reportFailure)
  .then((exitCode) => process.exit(exitCode));
