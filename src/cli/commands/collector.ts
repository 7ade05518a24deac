import { CHAT_SCRIPT } from "../../collector/chat.ts";
import { collectorScript } from "../../collector/script.ts";
import { refuseFormatEnding, writeText } from "../output.ts";
import { type CommonOptions, startCommand } from "../start-command.ts";

export async function collectorCommand(
  options: CommonOptions & { compact?: boolean; chat?: boolean },
): Promise<number> {
  refuseFormatEnding(options, "the collector is a shell script");
  const { plan } = await startCommand(options);
  await writeText(options.output, options.chat ? CHAT_SCRIPT : collectorScript(plan, options.compact ?? false));
  return 0;
}
