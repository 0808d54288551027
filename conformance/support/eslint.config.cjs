// Rules for the pages' scripts. checks/test_scripts.py runs them, with NODE_PATH set to where the linter is installed.
const js = require("@eslint/js");
const globals = require("globals");

const unlinkable = (selector) => ({ selector, message: "ScriptLinker knows only named imports, and exported constants and functions." });

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "prefer-const": "error",
      "no-var": "error",
      "no-eval": "error",
      "no-shadow": "error",
      "max-lines": ["error", 250],
      // A forgotten declaration must not fall back on one of these.
      "no-restricted-globals": ["error", "name", "event", "status", "open", "close", "top", "length", "parent"],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Names must stay text." })),
      ],
      "no-restricted-syntax": [
        "error",
        unlinkable("ImportDefaultSpecifier, ImportNamespaceSpecifier, ImportExpression"),
        unlinkable("ExportDefaultDeclaration, ExportAllDeclaration, ExportSpecifier"),
        unlinkable("ExportNamedDeclaration > :matches(ClassDeclaration, VariableDeclaration[kind!='const'])"),
      ],
    },
  },
];
