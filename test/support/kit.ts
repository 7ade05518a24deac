import { analyze } from "../../src/api.ts";
import { BARE_BOX, processFiles, scanFakeBox, TENANT, tenantFiles } from "./fake-box.ts";

/** Stands wherever a file's text, an argument or a variable's value must not reach a capture. */
export const CANARY = "zqxcanary";

export const json = (value) => JSON.stringify(value);
export const skill = (name) => `---\nname: ${name}\ndescription: Does this: ${CANARY}\n---\n${CANARY}\n`;
export const runnable = { text: `#!/bin/sh\necho ${CANARY}\n`, mode: 0o755 };
export const STDIO = { command: "npx", args: ["-y", CANARY], env: { KEY: CANARY } };
export const HTTP = { url: `https://mcp.example.com/mcp?key=${CANARY}`, headers: { Authorization: CANARY } };

/** Files and the folders above them, up to `top`, that belong to the tenant. */
export function owned(top, files) {
  return Object.fromEntries(
    Object.entries(files).flatMap(([name, entry]) => {
      const folders = name.split("/").map((_, i, parts) => [top, ...parts.slice(0, i), ""].join("/"));
      const file = { uid: TENANT, ...(typeof entry === "string" ? { text: entry } : entry) };
      return [...folders.map((folder) => [folder, { uid: TENANT }]), [`${top}/${name}`, file]];
    }),
  );
}

export const inHome = (files) => owned("/home/agent", files);
export const inProject = (files) => owned("/workspace", files);

/** A harness that nobody has catalogued starts the scan in /workspace. `args` are added to its command. */
export function agentBox(files = {}, args = "") {
  return {
    ...BARE_BOX,
    "/workspace/": { uid: TENANT },
    "/opt/wren/bin/wren": { text: "POST /v1/messages tool_use tool_result input_schema", mode: 0o755 },
    ...processFiles(50, { args: `/opt/wren/bin/wren ${args}`.trim(), uid: TENANT }),
    ...tenantFiles({}, 50),
    "/proc/90/cwd": { link: "/workspace" },
    ...files,
  };
}

export const captureOfAgent = (files, args, options) => scanFakeBox(agentBox(files, args), options);
export const reportOnAgent = async (...given) => analyze(await captureOfAgent(...given));
