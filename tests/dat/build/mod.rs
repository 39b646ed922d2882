//! `dat build`: what it makes of specs, and how it treats the folder that it writes to.

mod answers;
#[cfg(unix)]
mod confinement;
mod definitions;
mod habits;
mod levels;
mod limits;
mod mistakes;
mod outputs;
mod pack;
mod plain_values;
mod read_back;
mod rebuilds;
mod safety;
mod scenarios;
mod skipping;
mod statements;

const SMALL: &str = "schema: {id: long}\ncommits:\n  - append: [1, 2]\n";
const OTHER: &str = "schema: {id: long}\ncommits:\n  - append: [3]\n";
const BROKEN: &str = "schema: {id: long}\ncommits:\n  - append: [oops]\n";
