//! Runs a module in `wasmi`, within limits on its memory, its stack and its time.

use std::sync::{Mutex, PoisonError};

use mazehost_plugin_api::harness::PluginError;
use wasmi::errors::{ErrorKind, InstantiationError, LimiterError};
use wasmi::{
    Caller, Config, CustomFuelCosts, Error, Extern, Instance, Linker, Module, ResourceLimiter, Store,
    TrapCode, TypedResumableCall, WasmParams,
};

use super::vet::{HOST, vet};
use super::{Call, Listener, MOST_TABLE_ELEMENTS, MOST_TABLES};

/// About how many instructions run between two looks at the clock.
const FUEL_SLICE: u64 = 100_000;
/// A start function can't be paused to look at the clock, so it has this much in all.
const START_FUEL: u64 = 1_000_000;
/// The depth of calls that is allowed, from the smallest maze to the largest.
const FEWEST_CALLS: usize = 1 << 16;
const MOST_CALLS: usize = 1 << 21;
const STACK_BYTES_PER_CALL: usize = 256;

/// Is asked now and then whether a call may go on.
pub(super) type Patience<'a> = dyn Fn() -> Result<(), PluginError> + 'a;

pub(super) struct Interpreter {
    bytes: Vec<u8>,
    /// `wasmi` fixes the depth of calls when it reads a module, so it does that again for another depth.
    compiled: Mutex<(usize, Module)>,
}

/// What the two imports work with during one call.
struct Host<'call, 'a, 'job> {
    job: Option<&'call [u8]>,
    listener: &'call mut Listener<'a, 'job>,
    limiter: Limiter,
}

impl Interpreter {
    pub fn new(bytes: Vec<u8>) -> Result<Self, PluginError> {
        vet(&bytes)?;
        let module = compile(&bytes, FEWEST_CALLS)?;
        Ok(Self { bytes, compiled: Mutex::new((FEWEST_CALLS, module)) })
    }

    /// The module, with room for a recursion through every cell.
    fn module_for(&self, cells: usize) -> Result<Module, PluginError> {
        let calls = (2 * cells).next_power_of_two().clamp(FEWEST_CALLS, MOST_CALLS);
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if compiled.0 != calls {
            *compiled = (calls, compile(&self.bytes, calls)?);
        }
        Ok(compiled.1.clone())
    }

    /// As [`Engine::run`](super::Engine::run).
    pub fn run(&self, call: Call, listener: &mut Listener, patience: &Patience) -> Result<(), PluginError> {
        let module = self.module_for(call.cells)?;
        let limiter = Limiter { most_memory: call.most_memory(), refusal: None };
        let mut store = Store::new(module.engine(), Host { job: call.job, listener, limiter });
        store.limiter(|host| &mut host.limiter);
        let ran = start(&mut store, &module).and_then(|instance| {
            if instance.get_export(&store, "_initialize").is_some() {
                call_export(&mut store, instance, "_initialize", (), patience)?;
            }
            match call.job {
                Some(job) => call_export(&mut store, instance, "mazehost_carve", job.len() as u32, patience),
                None => call_export(&mut store, instance, "mazehost_describe", (), patience),
            }
        });
        ran.map_err(|error| {
            PluginError(store.into_data().limiter.refusal.unwrap_or_else(|| cause_of(&error)))
        })
    }
}

fn compile(bytes: &[u8], most_calls: usize) -> Result<Module, PluginError> {
    let mut config = Config::default();
    config.consume_fuel(true).ignore_custom_sections(true).wasm_multi_memory(false);
    // These instructions may give other results in a browser.
    config.wasm_relaxed_simd(false);
    config.set_max_recursion_depth(most_calls).set_max_stack_height(most_calls * STACK_BYTES_PER_CALL);
    // A function is translated when it is first called, which can't be paused, and so must cost no fuel.
    config.fuel_cost(CustomFuelCosts {
        bytes_copied_per_fuel: 64,
        fuel_per_bytes_translated: 0,
        fuel_per_bytes_validated: 0,
    });
    Module::new(&wasmi::Engine::new(&config), bytes)
        .map_err(|error| PluginError(format!("it is not WebAssembly that this host can run: {error}")))
}

fn start(store: &mut Store<Host>, module: &Module) -> Result<Instance, Error> {
    let mut linker = Linker::new(module.engine());
    linker.func_wrap(HOST, "receive", |mut caller: Caller<Host>, at| receive(&mut caller, at))?;
    linker.func_wrap(HOST, "send", |mut caller: Caller<Host>, kind, at, len| {
        send(&mut caller, kind, at, len)
    })?;
    store.set_fuel(START_FUEL)?;
    linker.instantiate_and_start(store, module)
}

/// Calls a function of the module, and pauses it after each slice of fuel to ask whether it may go on.
fn call_export(
    store: &mut Store<Host>,
    instance: Instance,
    name: &str,
    arguments: impl WasmParams,
    patience: &Patience,
) -> Result<(), Error> {
    let function = instance
        .get_typed_func::<_, ()>(&*store, name)
        .map_err(|_| Error::new(format!("its `{name}` has other parameters or results than a plugin's")))?;
    store.set_fuel(FUEL_SLICE)?;
    let mut state = function.call_resumable(&mut *store, arguments)?;
    loop {
        match state {
            TypedResumableCall::Finished(()) => return Ok(()),
            TypedResumableCall::HostTrap(trap) => return Err(Error::new(cause_of(trap.host_error()))),
            TypedResumableCall::OutOfFuel(paused) => {
                patience().map_err(|PluginError(cause)| Error::new(cause))?;
                store.set_fuel(FUEL_SLICE + paused.required_fuel())?;
                state = paused.resume(&mut *store)?;
            }
        }
    }
}

fn receive(caller: &mut Caller<Host>, at: u32) -> Result<(), Error> {
    let job = caller.data().job.ok_or_else(|| Error::new("it called `receive`, though there is no job"))?;
    let (place, _) = reach(caller, "receive", at, job.len())?;
    place.copy_from_slice(job);
    Ok(())
}

fn send(caller: &mut Caller<Host>, kind: u32, at: u32, len: u32) -> Result<(), Error> {
    let (bytes, host) = reach(caller, "send", at, len as usize)?;
    host.listener.hear(kind, bytes).continue_value().ok_or_else(|| Error::new("it has ended"))
}

/// The `len` bytes that the module has pointed an import at.
fn reach<'memory, T>(
    caller: &'memory mut Caller<T>,
    import: &str,
    at: u32,
    len: usize,
) -> Result<(&'memory mut [u8], &'memory mut T), Error> {
    // The host's work on them costs fuel, or a loop of long messages would seldom meet the clock.
    let fuel = caller.get_fuel()?;
    caller.set_fuel(fuel.saturating_sub(len as u64))?;
    let memory = caller.get_export("memory").and_then(Extern::into_memory);
    let (memory, host) = memory.ok_or_else(|| Error::new("it has no memory"))?.data_and_store_mut(caller);
    let size = memory.len();
    let bytes = memory.get_mut(at as usize..).and_then(|rest| rest.get_mut(..len)).ok_or_else(|| {
        let cause =
            format!("it gave `{import}` a bad pointer or length: {len} bytes at {at}, in a memory of {size}");
        Error::new(cause)
    })?;
    Ok((bytes, host))
}

/// What the module did, in words for its user.
fn cause_of(error: &Error) -> String {
    match (error.as_trap_code(), error.kind()) {
        (Some(TrapCode::StackOverflow), _) => "it overflowed its stack, by calls that nest too deeply".into(),
        (Some(TrapCode::MemoryOutOfBounds), _) => {
            "it trapped, as it reached outside its memory, by a bad pointer or by overflowing its stack"
                .into()
        }
        (Some(TrapCode::UnreachableCodeReached), _) => {
            "it trapped at an `unreachable` instruction, as `abort` and a failed assertion do".into()
        }
        (Some(TrapCode::OutOfFuel), _) => "its start function ran too long".into(),
        (Some(code), _) => format!("it trapped: {code}"),
        (None, ErrorKind::Message(cause)) => cause.to_string(),
        (None, ErrorKind::Instantiation(InstantiationError::FuncTypeMismatch { .. })) => {
            "it imports `receive` or `send` with other parameters or results than the host's".into()
        }
        (None, _) => format!("it cannot be run: {error}"),
    }
}

/// Ends a module that asks for too much. Were the request only denied, the module would trap with no cause.
struct Limiter {
    most_memory: usize,
    refusal: Option<String>,
}

impl Limiter {
    fn refuse(&mut self, cause: String) -> Result<bool, LimiterError> {
        self.refusal = Some(cause);
        Err(LimiterError::ResourceLimiterDeniedAllocation)
    }
}

impl ResourceLimiter for Limiter {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool, LimiterError> {
        if desired <= self.most_memory {
            return Ok(true);
        }
        let most = self.most_memory >> 20;
        self.refuse(format!("it asked for more than the {most} MiB of memory that it may have at this size"))
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool, LimiterError> {
        if desired as u64 <= MOST_TABLE_ELEMENTS {
            return Ok(true);
        }
        self.refuse(format!("it asked for a table of more than {MOST_TABLE_ELEMENTS} elements"))
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        MOST_TABLES as usize
    }

    fn memories(&self) -> usize {
        1
    }
}
