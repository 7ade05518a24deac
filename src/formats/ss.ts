import { splitWords } from "../util/text.ts";

/** A listening or connected socket of `ss --vsock -n -p`: `v_str LISTEN 0 0 *:2024 *:* users:(("init",pid=1,fd=3))` */
export function parseVsockLine(line: string): { state: string; port: string; pid?: string } | undefined {
  const words = splitWords(line);
  const isListening = words.includes("LISTEN");
  const port = words.find((word) => /^[*0-9]+:[0-9]+$/.test(word))?.split(":")[1];
  if (!port || !(isListening || words.includes("ESTAB"))) return undefined;
  return { state: isListening ? "listen" : "connected", port, pid: /pid=([0-9]+)/.exec(line)?.[1] };
}
