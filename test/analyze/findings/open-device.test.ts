import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";

const withDisk = (mode) => boxWith({ "/dev/vda": { type: "disk", mode } });

itRaises("open-device", [
  ["a disk that anyone can write", withDisk(0o666), "high", ["/dev/vda"]],
  ["a disk that anyone can read", withDisk(0o644), "high", ["/dev/vda"]],
]);

itRulesOut("open-device", [["a disk that only root and its group can open", withDisk(0o660)]]);
