// Loaded when a tool with a JSON Schema is first called. Pinned at 4.1, as later versions are 2.5 times the size.
export { Validator } from '@cfworker/json-schema';
