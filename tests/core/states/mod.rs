//! Save states, and what rewind, run-ahead and netplay need of them.

mod damage;
mod fixtures;
mod layout;
mod replay;
mod scenario;
mod travel;
