import { analyze, readCapture } from "../../src/api.ts";
import { savedTree } from "./trees.ts";

export const isRuledOut = (id, files) =>
  !analyze(readCapture(savedTree(files))).uncheckedFindings.some((finding) => finding.id === id);
