mod dice;
mod matches;
mod rules;
mod table;
mod turns;
