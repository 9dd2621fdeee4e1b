use std::sync::mpsc::{self, TryRecvError};

use eframe::egui::Context;
use terra::platform::{Job, Step};

use crate::eventually;

#[test]
fn work_is_resumed_until_it_is_done_and_answers_once() {
    let (mut next, mut sum) = (0, 0);
    let mut job = Job::start(&Context::default(), move |_| {
        next += 1;
        sum += next;
        if next < 100 { Step::Working(next as f32 / 100.0) } else { Step::Done(sum) }
    });
    assert_eq!(eventually(|| job.poll()), 5050);
    assert_eq!((job.poll(), job.progress()), (None, 0.99));
}

#[test]
fn dropping_a_job_ends_endless_work() {
    let (alive, watch) = mpsc::channel();
    let job = Job::<()>::start(&Context::default(), move |slice| {
        alive.send(()).unwrap();
        while !slice.is_over() {
            std::thread::yield_now();
        }
        Step::Working(0.0)
    });
    watch.recv().unwrap();
    drop(job);
    eventually(|| (watch.try_recv() == Err(TryRecvError::Disconnected)).then_some(()));
}
