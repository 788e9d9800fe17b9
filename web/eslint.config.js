import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-shadow": "error" },
  },
  {
    files: ["web/test/**"],
    languageOptions: { globals: globals.node },
    rules: {
      "no-restricted-properties": ["error", { object: "page", property: "url", message: "It may be stale: use fragmentOf." }],
    },
  },
];
