import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": ["error", { destructuring: "all" }] },
  },
  {
    files: ["src/**", "web/**"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...["Literal[value=/^[A-Z][a-z]+ /]", "TemplateElement[value.raw=/^[A-Z][a-z]+ /]"].map(
          (selector) => ({
            selector,
            message: "Sentences come from Rust: add a caption.",
          }),
        ),
      ],
    },
  },
  { files: ["web/**"], languageOptions: { globals: { wasm_bindgen: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
