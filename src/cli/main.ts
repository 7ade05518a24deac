import { describeError } from "../collect/system-errors.ts";
import { printMessage } from "./messages.ts";
import { HELPER_FLAG } from "./own-program.ts";

function reportFailure(error: unknown): number {
  // Each part of the installed command has its own copy of the class, so the name decides.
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

// All output has been written by then, and a child that is stuck in the kernel must not keep us alive.
run(process.argv.slice(2))
  .catch(reportFailure)
  .then((exitCode) => process.exit(exitCode));
