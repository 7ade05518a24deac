import { expect, it } from "vitest";
import { foldersOnPath, pathsRunBy, rootCommands } from "../../src/formats/crontab.ts";

it.each([
  ["/opt/gc --keep /home/agent/notes >>/tmp/gc.log 2>&1", ["/opt/gc"]],
  ["cd / && run-parts --report /etc/cron.hourly", ["/etc/cron.hourly"]],
  ["test -x /usr/sbin/anacron || { cd / && run-parts --report /etc/cron.daily; }", ["/etc/cron.daily"]],
  ["test -e /run/systemd/system || SERVICE_MODE=1 /sbin/e2scrub_all -A -r", ["/sbin/e2scrub_all"]],
  ["/usr/bin/flock -n /tmp/gc.lock nice -n 19 /opt/gc /workspace", ["/usr/bin/flock", "/opt/gc"]],
  ["/usr/bin/python3 -u /opt/a.py /tmp/data", ["/usr/bin/python3", "/opt/a.py"]],
  ["sh -c '. /etc/app.env; /opt/b | /opt/c'", ["/etc/app.env", "/opt/b", "/opt/c"]],
  ["cd /opt/app && ./run && python3 job.py && ls", ["/opt/app/run", "/opt/app/job.py"]],
  ["cd /workspace && python3 -m app.job", []],
  ["rm -rf /tmp/* # /opt/old", []],
  ["cp /home/agent/a.sh /srv < /tmp/in; $HOME/x; /opt/$NAME", []],
])("%j runs %j", (command, paths) => expect(pathsRunBy(command)).toEqual(paths));

it("finds root's jobs and PATH", () => {
  const text =
    "PATH=/a:/b\n# 1 * * * * root /no\n*/5 1 * jan mon\troot /one%/input\n@reboot root /two\n@daily ada /no\n";
  expect([rootCommands(text, "system"), foldersOnPath(text)]).toEqual([
    ["/one", "/two"],
    ["/a", "/b"],
  ]);
  expect(rootCommands("0 3 * * * /three", "root's own")).toEqual(["/three"]);
});
