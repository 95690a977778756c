import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";

export default defineConfig(
  globalIgnores([".*/", "build/", "dist/", "my-lessons/"]),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // TypeScript checks names, and knows which of them a page has and which a worker has.
      "no-undef": "off",
    },
  },
);
