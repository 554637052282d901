import { checks } from "../bindings/js/eslint.config.js";

export default checks(import.meta.dirname);
