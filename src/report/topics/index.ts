import type { Box } from "../box.ts";
import type { Row } from "../types.ts";
import { boot } from "./boot.ts";
import { confinement } from "./confinement.ts";
import { credentials } from "./credentials.ts";
import { disks } from "./disks.ts";
import { egress } from "./egress.ts";
import { inbound } from "./inbound.ts";
import { kit } from "./kit.ts";
import { localSandbox } from "./local-sandbox.ts";
import { machine } from "./machine.ts";
import { memory } from "./memory.ts";
import { model } from "./model.ts";
import { platform } from "./platform.ts";
import { residents } from "./residents.ts";
import { software } from "./software.ts";
import { type Cells, ROW_LABELS, type RowId, type Topic } from "./topic.ts";

/** In the order in which a post tells them. */
const TOPICS = [
  machine,
  platform,
  localSandbox,
  residents,
  kit,
  confinement,
  disks,
  boot,
  software,
  memory,
  credentials,
  model,
  egress,
  inbound,
];

export function topicsOf(box: Box): Topic[] {
  return TOPICS.map((topic) => topic(box));
}

export function rowsOf(topics: readonly Topic[]): Row[] {
  const cells: Cells = Object.assign({}, ...topics.map((topic) => topic.cells?.()));
  return Object.entries(ROW_LABELS).map(([id, label]) => ({
    id,
    label,
    ...(cells[id as RowId] || { text: "Not seen", basis: "unobservable" }),
  }));
}
