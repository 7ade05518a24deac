import { describe, expect, it } from "vitest";
import { analyze, readCapture } from "../../src/api.ts";
import { anonymize } from "../../src/privacy/anonymize.ts";
import { file, guestscope } from "../support/cli.ts";
import { CATALOGUE, captureOf, editedCapture, FIXTURES, verdictIds } from "../support/fixtures.ts";

describe("--anonymize", () => {
  it("leaves every fixture's verdicts as they were", () => {
    for (const entry of FIXTURES) {
      const capture = captureOf(entry);
      expect(verdictIds(analyze(anonymize(capture, CATALOGUE))), entry.name).toEqual(verdictIds(analyze(capture)));
    }
  });

  it("gives a name the same stand-in wherever it is", () => {
    const capture = editedCapture("rented", {
      hostname: "marmot-box",
      user: "uid=1000 name=grace",
      hosts: "93.184.216.7 marmot-box\n93.184.216.9 git.marmotcorp.com",
      resolvers: "nameserver 93.184.216.9",
      credentials: "path=/home/grace/.netrc uid=1000 mode=600",
    });
    const { machine, tenant, network, credentialFiles } = analyze(anonymize(capture, CATALOGUE)).facts;
    expect(JSON.stringify([machine, tenant, network, credentialFiles])).not.toMatch(/marmot|grace|93\.184/);
    expect(credentialFiles[0].path).toBe(`/home/${tenant.name}/.netrc`);
    expect(network.hosts).toMatchObject([{ name: machine.hostname }, { address: network.resolvers[0] }]);
  });

  it.each([
    "$ env\nOPENAI_BASE_URL=https://marmot.openai.azure.com/v1",
    "$ cat /proc/mounts\nx /media/marmot/BACKUP 9p rw 0 0\nx /mnt/c/Users/Grace\\040Marmot 9p rw 0 0",
  ])("finds the name in %j", (text) => {
    const capture = readCapture(text);
    expect(JSON.stringify(capture)).toMatch(/marmot/i);
    expect(JSON.stringify(anonymize(capture, CATALOGUE))).not.toMatch(/marmot/i);
  });

  it("finds names in those of units", () => {
    const capture = editedCapture("rented", {
      credentials: "path=/home/ada/big-marmot/.netrc",
      "systemd-blame": "1s vpn@gate.marmot.com.service\n1s home-ada-big\\x2dmarmot.mount",
    });
    expect(JSON.stringify(anonymize(capture, CATALOGUE))).not.toMatch(/marmot/);
  });

  it.each(["text", "md", "html", "json"])("holds for a transcript in %s, and for what --save keeps", (format) => {
    const input = file(
      "grace@marmot-box:~$ uname -a\nLinux marmot-box 6.1.0 #1 SMP x86_64 GNU/Linux\ngrace@marmot-box:~$ id\nuid=1000(grace) gid=1000(grace)\n",
    );
    const shown = (...flags) => guestscope(["report", input, "--full", "--format", format, ...flags]).out;
    expect(shown()).toContain("marmot-box");
    expect(shown("--anonymize") + shown("--anonymize", "--save", "-")).not.toMatch(/marmot|grace/);
  });
});
