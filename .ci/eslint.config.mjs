// lint.sh copies this file to where it installs ESLint, so that these imports are found.
import js from "@eslint/js";
import globals from "globals";

export default [js.configs.recommended, {languageOptions: {globals: globals.browser}}];
