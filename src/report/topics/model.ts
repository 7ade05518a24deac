import { probes } from "../../catalogue/probes.ts";
import { endpointsAmong } from "../../process/endpoints.ts";
import { PLACEHOLDER } from "../../redact/values.ts";
import type { Variable } from "../../sources/environment.ts";
import type { Facts } from "../../sources/facts.ts";
import { isCustom } from "../../sources/processes.ts";
import { globAny } from "../../util/glob.ts";
import { compact, splitWords } from "../../util/text.ts";
import { type Box, isFilledIn, residentsOf } from "../box.ts";
import { consoleBlocks, terminal } from "../console-blocks.ts";
import { section } from "../document.ts";
import { reported, reportedCell } from "./reported.ts";
import { inferred, type Topic } from "./topic.ts";
import { code, codes, prose, type Sentence, say } from "./words.ts";

// https://api.example.com/graphql, or --base-url=wss://example.com
const URL_ARGUMENT = /^(?:--[\w-]+=)?((?:https?|wss?):\/\/.+)/;

export function inferenceSocket({ environment }: Facts): Variable | undefined {
  return environment.find(({ name }) => globAny(probes.inference.socketVariables, name));
}

function backendSentences(box: Box): Sentence[] {
  const isInArguments = (url: string): boolean => residentsOf(box).some(({ process }) => process?.args?.includes(url));
  const others = box.facts.kit
    .filter(({ kind, name }) => kind === "backend" && !isInArguments(name))
    .map(({ name }) => name);
  const named = residentsOf(box).flatMap(({ title, process }) => {
    const [url] = compact(splitWords(process?.args ?? "").map((word) => URL_ARGUMENT.exec(word)?.[1]));
    return url ? [say`The arguments of ${code(title)} name a server that it talks to, ${code(url)}.`] : [];
  });
  return [...named, others.length && say`The agent's settings give its backend as ${codes(others, 2)}.`];
}

function absenceSentence(box: Box): Sentence {
  const searched = box.facts.processes.list.filter((process) => process.program?.status === "ok" && isCustom(process));
  if (!searched.length || isFilledIn(box, "programs")) return undefined;
  return say`The code of ${codes(
    searched.map(({ label }) => label),
    4,
  )} mentions no well-known model API, so if a model is at work, it is called from outside the box.`;
}

/** How the model is called, or why it seems not to be. */
export function model(box: Box): Topic {
  const { environment, egress } = box.facts;
  const { modelHosts, modelVariables } = probes.inference;
  const [caller] = box.harnesses.flatMap(({ title, process }) =>
    endpointsAmong(process?.program?.found ?? []).map((endpoint) => ({ title, endpoint })),
  );
  const socket = inferenceSocket(box.facts);
  const baseUrl = environment.find(
    ({ name, value }) => modelVariables.includes(name) && value && value !== PLACEHOLDER,
  );
  const isHttp2 = egress.attempts.some(({ host, alpn }) => alpn === "h2" && globAny(modelHosts, host));
  const isAbsent = box.verdict.layout.traits.harnessInside.value === "no" && !box.roles.modelCallers.length;
  const way = (socket && "A Unix socket") ?? baseUrl?.value ?? (caller && `${caller.title} calls ${caller.endpoint}`);
  return {
    cells: () => ({ model: reportedCell(box, "model") ?? inferred(way ?? (isAbsent && "None found in the box")) }),
    story: () =>
      section("The way to the model", [
        prose(
          caller &&
            say`The code of ${code(caller.title)} contains ${code(caller.endpoint)}, the path of a model's API, so it probably calls the model from inside the box.`,
          isAbsent && absenceSentence(box),
          ...backendSentences(box),
        ),
        caller && terminal(consoleBlocks(box, ["programs"], [caller.endpoint])),
        prose(
          socket && say`The variable ${code(socket.name)} names a Unix socket for calls to the model.`,
          baseUrl && say`${code(baseUrl.name)} sends calls to the model to ${code(baseUrl.value)}.`,
          isHttp2 && !isFilledIn(box, "tls") && "The server that answers for the model speaks HTTP/2.",
          reported(box, "model"),
        ),
      ]),
  };
}
