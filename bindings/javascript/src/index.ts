// Rules, records and a strong engine for Gomoku, Renju and Caro.
export { type Control, Engine, type Limits } from "./engine";
export { checkProof, type Format, Game, type Reading, type Setting } from "./game";
export { Loader, type Source } from "./loader";
export * from "./messages";
export { SenteError } from "./module";
export { Opening } from "./opening";
