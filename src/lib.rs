#![allow(dead_code, unused_imports)]
mod base;
mod city;
#[cfg(test)]
mod fixtures;
mod generate;
mod player;
mod recipe;
mod sim;
mod world;
