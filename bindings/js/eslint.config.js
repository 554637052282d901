import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// The page's configuration is this one too.
export const checks = (folder) =>
  defineConfig(
    { ignores: ["dist", "src/wasm"] },
    js.configs.recommended,
    { files: ["**/*.js"], languageOptions: { globals: globals.node } },
    {
      files: ["**/*.ts"],
      extends: [typescript.configs.recommendedTypeChecked],
      languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: folder } },
    },
  );

export default checks(import.meta.dirname);
