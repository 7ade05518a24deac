import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        define: { GUESTSCOPE_VERSION: '"0.0.0"' },
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/{agents,browser,lab,package,vmms}/**"],
          testTimeout: 3 * MINUTE,
        },
      },
      { test: { name: "browser", include: ["test/browser/*.test.ts"], testTimeout: MINUTE, hookTimeout: MINUTE } },
      {
        test: {
          name: "package",
          include: ["test/package/*.test.ts"],
          testTimeout: 5 * MINUTE,
          hookTimeout: 5 * MINUTE,
        },
      },
      {
        test: {
          name: "lab",
          include: ["test/lab/*.test.ts"],
          globalSetup: "test/lab/prepare.ts",
          testTimeout: 10 * MINUTE,
          hookTimeout: 10 * MINUTE,
        },
      },
      {
        test: {
          name: "agents",
          include: ["test/agents/*.test.ts"],
          globalSetup: "test/agents/prepare.ts",
          testTimeout: MINUTE,
          hookTimeout: 30 * MINUTE,
        },
      },
      {
        test: {
          name: "vmms",
          include: ["test/vmms/*.test.ts"],
          globalSetup: "test/lab/prepare.ts",
          testTimeout: MINUTE,
          hookTimeout: 30 * MINUTE,
        },
      },
    ],
  },
});
