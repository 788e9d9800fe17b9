//! Tests of the program and the library, as their users meet them. One binary links faster than many.

mod abi;
mod algorithms;
mod authoring;
mod checking;
mod config;
mod containment;
mod discovery;
mod golden;
mod main_job;
mod output;
mod reading;
mod rules;
mod solving;
mod support;
