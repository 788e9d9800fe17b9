//! Tests of the program and the library, as their users meet them. One binary links faster than many.

mod algorithms;
mod config;
mod discovery;
mod golden;
mod main_job;
mod output;
mod rules;
mod support;
