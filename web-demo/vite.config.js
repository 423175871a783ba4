export default {
  base: "./",
  logLevel: "warn",
  build: { outDir: "../pkg/js/debugger", emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 1000 },
  plugins: [
    // The glTF reader imports these only under Node.
    { name: "leave-node-modules", enforce: "pre", resolveId: (id) => (id.startsWith("node:") ? false : null) },
  ],
};
