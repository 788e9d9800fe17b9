//! Tests of the program and the library, as their users meet them. One binary links faster than many.

mod abi;
mod algorithms;
mod authoring;
mod batch;
mod checking;
mod comparing;
mod config;
mod containment;
mod converting;
mod discovery;
mod golden;
mod interop;
mod limits;
mod main_job;
mod manual;
mod masks;
mod output;
mod page;
mod pictures;
mod reading;
mod release;
mod rules;
mod solving;
mod support;
mod viewer;
