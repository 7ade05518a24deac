// Runs a command under Landlock. Each rule allows one tree, and only the rights that some rule names are restricted.
// usage: landlock [list:PATH | read:PATH | write:PATH]... -- COMMAND...
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define FILE_RIGHTS (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE)

static __u64 rights(const char *rule) {
  if (rule[0] == 'l') return LANDLOCK_ACCESS_FS_READ_DIR;
  if (rule[0] == 'r') return LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_READ_FILE;
  return LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR |
         LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR;
}

int main(int argc, char **argv) {
  struct landlock_ruleset_attr handled = {0};
  int end = 1;
  for (; end < argc && strcmp(argv[end], "--"); end++) handled.handled_access_fs |= rights(argv[end]);
  int ruleset = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
  if (ruleset < 0) err(1, "landlock_create_ruleset");
  for (int i = 1; i < end; i++) {
    const char *path = strchr(argv[i], ':') + 1;
    struct landlock_path_beneath_attr rule = {rights(argv[i]), open(path, O_PATH | O_CLOEXEC)};
    if (open(path, O_PATH | O_CLOEXEC | O_DIRECTORY) < 0) rule.allowed_access &= FILE_RIGHTS;
    if (syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0)) err(1, "%s", path);
  }
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || syscall(SYS_landlock_restrict_self, ruleset, 0)) err(1, "restrict");
  execvp(argv[end + 1], argv + end + 1);
  err(1, "%s", argv[end + 1]);
}
