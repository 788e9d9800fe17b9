//! Carves blocks on several threads, each with a plugin of its own.
//!
//! A thread claims a chunk of blocks and carves it by itself. What it has made is handed on at a turnstile, in
//! order, so the number of threads changes nothing, and each holds only one chunk at a time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::block::Order;
use super::carver::{Carver, Recipe};
use crate::generate::turnstile::Turnstile;
use crate::problem::Result;
use crate::system::usable_jobs;

/// A chunk has about so many cells: enough to pay for a request to a worker, and few enough to stay in the cache.
const CELLS_IN_CHUNK: usize = 1 << 18;

pub(super) struct Crew {
    /// There is always one. Others are started when there is work for them, and then kept.
    carvers: Vec<Carver>,
    /// The most threads, or `None` for one on each core.
    pub jobs: Option<usize>,
    chunk_len: usize,
}

impl Crew {
    pub fn new(carver: Carver, cells_in_block: usize) -> Self {
        Self { carvers: vec![carver], jobs: None, chunk_len: (CELLS_IN_CHUNK / cells_in_block).clamp(1, 256) }
    }

    pub fn recipe(&self) -> &Recipe {
        &self.carvers[0].recipe
    }

    /// Hands each chunk of `orders` to `make` on any thread, and what that makes to `take`, in order. It stops
    /// once `take` wants no more, and returns whether it got to the end. About `block_count` blocks are to be carved.
    pub fn work<Made>(
        &mut self,
        mut orders: impl Iterator<Item = Order> + Send,
        block_count: u64,
        make: impl Fn(&mut Carver, Vec<Order>) -> Result<Made> + Sync,
        take: impl FnMut(Made) -> Result<bool> + Send,
    ) -> Result<bool> {
        let chunk_len = self.chunk_len;
        let chunks = (0..).map_while(|ticket| {
            let chunk: Vec<_> = orders.by_ref().take(chunk_len).collect();
            (!chunk.is_empty()).then_some((ticket, chunk))
        });
        let chunks = Mutex::new(chunks);
        let is_over = AtomicBool::new(false);
        let claim = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let delivery = Turnstile::new((take, Ok(true)));
        let work = |carver: &mut Carver| {
            while !is_over.load(Relaxed)
                && let Some((ticket, chunk)) = claim()
            {
                let made = make(carver, chunk);
                delivery.pass(ticket, |(take, wants_more)| {
                    if matches!(wants_more, Ok(true)) {
                        *wants_more = made.and_then(take);
                    }
                    is_over.store(!matches!(wants_more, Ok(true)), Relaxed);
                });
            }
        };

        let threads = self.hire(block_count.div_ceil(chunk_len as u64));
        let (own, others) = self.carvers[..threads].split_first_mut().expect("there is a carver");
        std::thread::scope(|scope| {
            for carver in others {
                // A thread that won't start leaves its chunks to the others.
                _ = std::thread::Builder::new().spawn_scoped(scope, || work(carver));
            }
            work(own);
        });
        let (_, wants_more) = delivery.into_inner();
        wants_more
    }

    /// Starts as many carvers as there is use for, and returns how many to use.
    fn hire(&mut self, chunk_count: u64) -> usize {
        if chunk_count <= 1 {
            return 1;
        }
        let wanted = chunk_count.min(usable_jobs(self.jobs) as u64) as usize;
        // If the system has no more processes, fewer do the same work.
        while self.carvers.len() < wanted
            && let Ok(carver) = self.carvers[0].try_clone()
        {
            self.carvers.push(carver);
        }
        wanted.min(self.carvers.len())
    }
}
