//! Work on all cores. The pool is shared, so each task runs under the stop switch of whoever asked for it.
//!
//! Tasks reach rayon as trait objects, so that its machinery is compiled once.

use super::Result;
use check::interrupt::Switch;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, TryLockError};

/// The task, to be run on any thread as if on this one.
pub fn on_any_thread<A, T>(task: impl Fn(A) -> T + Sync) -> impl Fn(A) -> T + Sync {
    let switch = Switch::current();
    move |argument| switch.run(|| task(argument))
}

/// The task's result for each item, in order.
pub fn map<A: Send, T: Send>(items: impl IntoIterator<Item = A>, task: impl Fn(A) -> T + Sync) -> Vec<T> {
    let jobs: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_place(jobs.len(), &|place| {
        let (item, result) = &mut *jobs[place].lock().expect("only this task has the job");
        *result = item.take().map(&task);
    });
    jobs.into_iter().filter_map(|job| job.into_inner().ok()?.1).collect()
}

/// Likewise for a task that may fail. The error is that of the first item that has one.
pub fn try_map<A: Send, T: Send>(
    items: impl IntoIterator<Item = A>,
    task: impl Fn(A) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    map(items, task).into_iter().collect()
}

/// The result for the first item that has one. Later items may not be tried.
pub fn find_map<A: Send, T: Send>(items: impl Iterator<Item = A>, task: impl Fn(A) -> Option<T> + Sync) -> Option<T> {
    let first_found = AtomicUsize::new(usize::MAX);
    let attempt = |(place, item): (usize, A)| {
        let found = (place < first_found.load(Ordering::Relaxed)).then(|| task(item))??;
        first_found.fetch_min(place, Ordering::Relaxed);
        Some(found)
    };
    map(items.enumerate(), attempt).into_iter().flatten().next()
}

pub fn join<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut a, mut b, mut first, mut second) = (Some(a), Some(b), None, None);
    both(&mut || first = a.take().map(|a| a()), &mut || second = b.take().map(|b| b()));
    first.zip(second).expect("both tasks have run")
}

#[inline(never)]
fn for_each_place(count: usize, task: &(dyn Fn(usize) + Sync)) {
    if count < 2 {
        return (0..count).for_each(task);
    }
    let task = on_any_thread(task);
    on_all_cores(&mut || (0..count).into_par_iter().for_each(&task));
}

#[inline(never)]
fn both(a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    let switch = Switch::current();
    on_all_cores(&mut || _ = rayon::join(|| switch.run(&mut *a), || switch.run(&mut *b)));
}

/// Runs work that uses rayon. A busy pool starts nothing new, so while one session has the shared pool, another
/// gets threads of its own and does not wait for it.
fn on_all_cores(work: &mut (dyn FnMut() + Send)) {
    static SHARED_POOL: Mutex<()> = Mutex::new(());
    if rayon::current_thread_index().is_some() {
        return work();
    }
    let turn = SHARED_POOL.try_lock();
    if matches!(turn, Err(TryLockError::WouldBlock))
        && let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()
    {
        return pool.install(work);
    }
    work();
}
