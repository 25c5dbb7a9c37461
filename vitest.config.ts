import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,components,scripts}/**/*.test.{ts,tsx}'],
    setupFiles: ['lib/testing/setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
