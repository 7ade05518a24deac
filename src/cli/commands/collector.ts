import { CHAT_SCRIPT } from "../../collector/chat.ts";
import { collectorScript } from "../../collector/script.ts";
import { loadCatalogue, type SignatureOptions } from "../load-catalogue.ts";
import { checkWritable, refuseFormatEnding, writeText } from "../output.ts";

export async function collectorCommand(
  options: SignatureOptions & { compact?: boolean; chat?: boolean; output?: string },
): Promise<number> {
  refuseFormatEnding(options, "the collector is a shell script");
  checkWritable(options, options.signatures);
  const { plan } = await loadCatalogue(options);
  await writeText(options.output, options.chat ? CHAT_SCRIPT : collectorScript(plan, options.compact ?? false));
  return 0;
}
