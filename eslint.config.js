import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/**", "**/bundles/"] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, d3: "readonly", Plot: "readonly" },
    },
  },
];
