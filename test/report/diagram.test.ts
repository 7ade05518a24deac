import { expect, it } from "vitest";
import { boxOf } from "../../src/report/box.ts";
import { diagramOf } from "../../src/report/diagram.ts";
import { reportOn } from "../support/fixtures.ts";

const diagram = (...given) => diagramOf(boxOf(reportOn(...given)));

it("hangs each process below the one that started it, and each disk on the program that it holds", () => {
  const { nodes, edges } = diagram({ example: "claude-code" });
  const nameOf = (id) => nodes.find((node) => node.id === id).label.split(" ")[0];
  expect(nodes.flatMap(({ id, parent }) => (parent ? `${nameOf(parent)} > ${nameOf(id)}` : []))).toEqual([
    "process_api > environment-manager",
    "environment-manager > claude",
    "claude > Your",
  ]);
  expect(edges.flatMap(({ from, to, isStorage }) => (isStorage ? `${nameOf(from)} ${nameOf(to)}` : []))).toEqual([
    "Your vda",
    "claude vdc",
    "environment-manager vdd",
  ]);
});

it.each([
  ["http://127.0.0.1:3128", "service"],
  ["http://<secret>@localhost:3128/", "service"],
  ["socks5://[::1]:1080", "service"],
  ["http://192.0.2.9:3128", "outside"],
])("draws the proxy %s as %s", (url, kind) => {
  const { nodes } = diagram("rented", { environment: `HTTPS_PROXY=${url}` });
  expect(nodes.find(({ id }) => id === "gateway").kind).toBe(kind);
});

it("draws an agent's memory inside, and its remote outside", () => {
  expect(diagram({ example: "instinct" }).nodes).toEqual(
    expect.arrayContaining([
      { id: "vault", label: "/memory (notes in git)", kind: "disk" },
      { id: "remote", label: "Git remote (S3)", kind: "outside" },
    ]),
  );
});
