import { beforeAll, describe, expect, it } from "vitest";
import { CANARY } from "../support/kit.ts";
import { bootAgents } from "./box.ts";

const forget = (id) =>
  `{ kind: program, id: ${id}, name: Nobody, about: Nothing., role: harness, references: { none: none }, process: no-such-program }`;

/** How each agent's prompt lists a skill that is in a file. Claude Code does not say which of its own are built in. */
const SKILL_IN_PROMPT = {
  claude: /(?<=^- )(?:planted|decoy)[\w-]+(?=:)/gm,
  codex: /(?<=^- )[\w-]+(?=:.*\(file: )/gm,
  gemini: /(?<=<name>)[\w-]+(?=<\/name>\s*<description>[^<]*<\/description>\s*<location>\/)/g,
  opencode: /(?<=<name>)[\w-]+(?=<\/name>\s*<description>[^<]*<\/description>\s*<location>\/)/g,
};

const stringsIn = (value) =>
  typeof value === "object" ? Object.values(value ?? {}).flatMap(stringsIn) : String(value);
const sorted = (names) => [...new Set(names)].sort();

let guest;
beforeAll(async () => {
  guest = await bootAgents("kit-agents", "supervisord", {
    "forget.yaml": ["gemini-cli", "opencode"].map(forget).join("\n---\n"),
  });
});

describe.each(Object.keys(SKILL_IN_PROMPT))("%s", (agent) => {
  const sent = () => stringsIn(guest.json(`${agent}.request.json`)).join("\n");
  const found = (wanted) =>
    guest
      .json(`kit-${agent}.report.json`)
      .facts.kit.filter(({ kind, isDisabled, isOnRequest }) => kind === wanted && !isDisabled && !isOnRequest)
      .map(({ name }) => name);

  it("has the skills that it tells the model of", () => {
    expect(found("skill").length).toBeGreaterThan(1);
    expect(sorted(found("skill"))).toEqual(sorted(sent().match(SKILL_IN_PROMPT[agent])));
  });

  it("has the MCP servers whose tools it offers the model", () => {
    expect(found("mcp-server").length).toBeGreaterThan(1);
    expect(sorted(found("mcp-server"))).toEqual(sorted(sent().match(/[a-z]+(?=_probe\b)/g)));
  });

  it("leaves none of their text in the capture", () => {
    expect(guest.text(`kit-${agent}.capture.json`)).toContain("planted-home");
    expect(guest.text(`kit-${agent}.capture.json`)).not.toContain(CANARY);
  });
});
