import { describe, expect, it } from "vitest";
import { guestscope, tree } from "../../support/cli.ts";
import { TENANT, unixTable } from "../../support/fake-box.ts";
import { boxWith, itRaises, itRulesOut } from "../../support/findings.ts";
import { reportOn } from "../../support/fixtures.ts";

const withSocket = (path, mode, uid = 0) =>
  boxWith({ "/proc/net/unix": unixTable(path), [path]: { type: "socket", mode, uid } });

itRaises("open-socket", [
  ["a socket of root's that anyone can write", withSocket("/run/opd.sock", 0o666), "medium", ["/run/opd.sock"]],
]);

itRulesOut("open-socket", [
  ["a socket that only root can write", withSocket("/run/opd.sock", 0o644)],
  ["a socket of the tenant's own", withSocket("/run/opd.sock", 0o666, TENANT)],
  ["the socket of a stock server", withSocket("/run/dbus/system_bus_socket", 0o666)],
]);

describe("in a tree", () => {
  it("a datagram socket is judged too, and so is a stranger among systemd's", () => {
    const paths = ["run/systemd/notify", "run/systemd/keeper.sock"];
    const root = tree({
      "proc/net/unix": paths.map((path) => `0: 2 0 00000000 0002 01 9 /${path}`).join("\n"),
      ...Object.fromEntries(paths.map((path) => [path, ""])),
    });
    const { lines } = guestscope(["--root", root, "--save", "-"]).json().sources["socket-files"];
    const open = lines.map((line) => line.replace(/uid=\d+ mode=\d+/, "uid=0 mode=666")).join("\n");
    expect(reportOn("gate", { "socket-files": open }).findings).toContainEqual(
      expect.objectContaining({ id: "open-socket", subjects: ["/run/systemd/keeper.sock"] }),
    );
  });
});
