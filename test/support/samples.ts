import { readFileSync } from "node:fs";

export const POLICY_PATH = "fixtures/formats/policy-v1.yaml";
export const CAPTURE_PATH = "fixtures/captured/sealed.json";
export const CAPTURE_TEXT = readFileSync(CAPTURE_PATH, "utf8");

// The collector runs only in the lab. Here it is read, and its output comes from a guest.
export const COLLECTOR_OUTPUT_PATH = "fixtures/formats/collector-v1.txt";
export const COLLECTOR_OUTPUT = readFileSync(COLLECTOR_OUTPUT_PATH, "utf8");

export const SIGNATURE_PATH = "fixtures/formats/signature-v1.yaml";
export const SIGNATURE_TEXT = readFileSync(SIGNATURE_PATH, "utf8");
