import { describe, expect, it } from "vitest";
import { reportOn, USER_STATUS, verdictIds } from "../support/fixtures.ts";

const ofProcess = (name, from, to) => (text) => text.replace(new RegExp(`(name=${name} .*?)${from}`), `$1${to}`);
const writable = (text) => text.replace(/(at=\/opt\/thinker .*)mode=ro/, "$1mode=rw");

describe("the layout follows the traits", () => {
  it.each([
    ["no gateway", "sealed", { hosts: "127.0.0.1 localhost" }, "resident-harness/medium"],
    [
      "a proxy for a gateway",
      "sealed",
      { hosts: "127.0.0.1 localhost", environment: "HTTPS_PROXY=http://p:1" },
      "sealed-operator/medium",
    ],
    [
      "an empty proxy variable",
      "sealed",
      { hosts: "127.0.0.1 localhost", environment: "HTTPS_PROXY=" },
      "resident-harness/medium",
    ],
    [
      "the stock bundle in a trust variable",
      "sealed",
      { hosts: "", environment: "SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt" },
      "resident-harness/medium",
    ],
    [
      "a named private CA",
      "sealed",
      { hosts: "", environment: "SSL_CERT_FILE=/run/ca.pem", trust: "path=/run/ca.pem added=1" },
      "sealed-operator/medium",
    ],
    [
      "a copy of the public roots",
      "sealed",
      { hosts: "", environment: "SSL_CERT_FILE=/run/ca.pem", trust: "path=/run/ca.pem added=0" },
      "resident-harness/medium",
    ],
    ["a writable harness", "sealed", { mounts: writable }, "resident-harness/medium"],
    [
      "a writable harness that is closed to root",
      "sealed",
      { mounts: writable, processes: ofProcess("ponder", "links=ok", "links=denied") },
      "sealed-operator/medium",
    ],
    [
      "the same, closed to a mere user",
      "sealed",
      { mounts: writable, status: USER_STATUS, processes: ofProcess("ponder", "links=ok", "links=denied") },
      "resident-harness/medium",
    ],
    [
      "a harness started from a terminal",
      "sealed",
      { processes: (text) => text.replaceAll("name=sh tty=0", "name=sh tty=34816") },
      "resident-harness/medium",
    ],
    [
      "a program that could not be read",
      "rented",
      { programs: (text) => text.replace(/(errand-runner) status=ok/, "$1 status=denied") },
      "undetermined/low",
    ],
    ["a model's key in the environment", "rented", { environment: "OPENAI_API_KEY" }, "rented-surface/low"],
    [
      "no kernel thread in view",
      "rented",
      { processes: (text) => text.replace(/kernel=\d+/, "kernel=0") },
      "rented-surface/low",
    ],
    ["a service that does not listen", "rented", { sockets: "" }, "plain-compute/low"],
    ["sockets that could not be read", "rented", { sockets: { status: "denied" } }, "undetermined/low"],
    [
      "a person's login",
      "rented",
      { processes: (text) => text.replaceAll("errand-runner", "sshd") },
      "plain-compute/low",
    ],
    [
      "a process from outside",
      "runc",
      { processes: (text) => `${text}\npid=77 ppid=0 name=sh tty=0 args=sh` },
      "rented-surface/low",
    ],
  ])("%s", (_name, base, changes, layout) => expect(verdictIds(reportOn(base, changes)).layout).toBe(layout));

  it("takes a read-only root with a writable working directory for a wrapper", () => {
    const sources = {
      status: "NoNewPrivs: 1",
      mounts: "at=/ type=ext4 mode=ro\nat=/work type=ext4 mode=rw",
      processes: "self=2 near=all\npid=1 ppid=0 name=sh\npid=2 ppid=1 name=node cwd=/work/src",
    };
    expect(verdictIds(reportOn({ sources })).layout).toBe("local-wrapper/high");
  });
});
