import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  build: { outDir: '../dist/console', emptyOutDir: true, chunkSizeWarningLimit: 700 },
});
