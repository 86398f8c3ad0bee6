import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "no-shadow": "error",
      "no-undef": "off", // tsc knows the browser's globals, and checks this
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "Names and messages must stay text.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names and messages must stay text: build nodes instead.",
        })),
      ],
    },
  },
  {
    files: ["src/activities/**", "src/engine/**", "src/storage/**", "src/opener.ts", "src/session.ts"],
    rules: { "no-restricted-imports": ["error", { patterns: ["**/app", "**/views/*"] }] },
  },
];
