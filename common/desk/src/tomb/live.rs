//! Keeps a report on the tomb as it stands: on another thread, or a little each frame where there is none.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use common::{
    document::Edit,
    problem::Problem,
    tomb::{
        Tomb,
        repairs::Repairs,
        report::Report,
        solver::{Budget, Interest},
    },
};
use widgets::tomb::report::Offers;

use crate::Desk;

/// How long a frame waits for a new report. Most come well within it, so that the verdict changes
/// in the same frame as the tomb and nothing flickers.
const PATIENCE: Duration = Duration::from_millis(6);
/// A proof cannot be put down and taken up again, so without a thread it gets only this much.
const SLICED_PROOF: Budget = Budget(200_000);
/// A frame stops trying repairs once they have cost this much.
const SLICE: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Thread,
    Slices,
}

impl Default for Pace {
    fn default() -> Self {
        if cfg!(target_family = "wasm") {
            Self::Slices
        } else {
            Self::Thread
        }
    }
}

enum News {
    Report(Box<Report>),
    /// A candidate was tried. Sending even the failures lets the worker notice that nobody listens.
    Tried(Option<Box<Edit<Tomb>>>),
}

enum Work {
    /// Dropping the interest stops the thread, even in the middle of a proof.
    Thread {
        news: Receiver<News>,
        _interest: Interest,
    },
    Slices(Box<Repairs>),
}

#[derive(Default)]
pub struct Live {
    pace: Pace,
    /// The revision that everything here is about.
    revision: Option<u64>,
    /// None once it is finished.
    work: Option<Work>,
    report: Option<Report>,
    problems: Vec<Problem<Tomb>>,
    repairs: Vec<Edit<Tomb>>,
}

impl Live {
    pub fn at(pace: Pace) -> Self {
        Self {
            pace,
            ..Self::default()
        }
    }

    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    pub fn problems(&self) -> &[Problem<Tomb>] {
        &self.problems
    }

    pub fn offers(&self) -> Offers<'_> {
        Offers {
            repairs: &self.repairs,
            is_searching: self.work.is_some(),
        }
    }

    /// Catches up with the document and the work. Returns whether the document had changed.
    pub fn follow(&mut self, ctx: &egui::Context, desk: &Desk<Tomb>) -> bool {
        let (tomb, revision) = (desk.document(), Some(desk.history().revision()));
        if self.revision == revision {
            self.carry_on(ctx, Duration::ZERO);
            return false;
        }
        // All that was known goes at once, and with it the old work.
        *self = Self {
            revision,
            ..Self::at(self.pace)
        };
        match self.pace {
            Pace::Thread => {
                self.work = Some(spawn(ctx.clone(), tomb.clone()));
                self.carry_on(ctx, PATIENCE);
            }
            Pace::Slices => {
                let report = Report::of(tomb, SLICED_PROOF);
                self.work = Some(Work::Slices(
                    Repairs::new(tomb, &report, Budget::STANDARD).into(),
                ));
                self.hear(News::Report(report.into()));
                ctx.request_repaint();
            }
        }
        true
    }

    fn carry_on(&mut self, ctx: &egui::Context, mut patience: Duration) {
        self.work = match self.work.take() {
            Some(Work::Slices(mut repairs)) => {
                ctx.request_repaint();
                let until = repairs.budget().0.saturating_sub(SLICE);
                loop {
                    let Some(tried) = repairs.next() else {
                        break None;
                    };
                    self.repairs.extend(tried);
                    if repairs.budget().0 <= until {
                        break Some(Work::Slices(repairs));
                    }
                }
            }
            Some(Work::Thread { news, _interest }) => loop {
                match news.recv_timeout(std::mem::take(&mut patience)) {
                    Ok(news) => self.hear(news),
                    Err(RecvTimeoutError::Timeout) => break Some(Work::Thread { news, _interest }),
                    Err(RecvTimeoutError::Disconnected) => break None,
                }
            },
            None => None,
        };
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Report(report) => {
                (self.problems, self.report) = (report.problems(), Some(*report))
            }
            News::Tried(repair) => self.repairs.extend(repair.map(|repair| *repair)),
        }
    }
}

fn spawn(ctx: egui::Context, tomb: Tomb) -> Work {
    let (interest, (sender, news)) = (Interest::default(), channel());
    interest.spawn(move || {
        let report = Report::of(&tomb, Budget::STANDARD);
        let tries = Repairs::new(&tomb, &report, Budget::STANDARD)
            .map(|repair| News::Tried(repair.map(Box::new)));
        for news in [News::Report(Box::new(report))].into_iter().chain(tries) {
            let is_worth_showing = !matches!(news, News::Tried(None));
            if sender.send(news).is_err() {
                break;
            } else if is_worth_showing {
                ctx.request_repaint();
            }
        }
        drop(sender);
        ctx.request_repaint();
    });
    Work::Thread {
        news,
        _interest: interest,
    }
}

#[cfg(test)]
mod tests {
    use common::tomb::{
        Shape,
        generate::{Difficulty, Recipe},
    };

    use super::*;

    /// What it has found when it stops, and how many frames that took.
    fn finished(pace: Pace, desk: &Desk<Tomb>) -> ((Report, Vec<String>), usize) {
        let (ctx, mut live) = (egui::Context::default(), Live::at(pace));
        assert!(live.follow(&ctx, desk));
        let mut frames = 1;
        while live.offers().is_searching {
            assert!(!live.follow(&ctx, desk));
            frames += 1;
        }
        let repairs = live.repairs.into_iter().map(|repair| repair.label);
        ((live.report.unwrap(), repairs.collect()), frames)
    }

    #[test]
    fn slices_find_what_a_thread_finds_and_spread_a_long_search_over_frames() {
        let (mut most_frames, mut repaired) = (0, 0);
        for (seed, difficulty) in
            (1..=8).zip([Difficulty::Hard, Difficulty::Vast].into_iter().cycle())
        {
            let whole = Recipe {
                seed,
                difficulty,
                shape: Shape::Branching,
            }
            .generate()
            .tomb;
            let things = whole
                .things
                .keys()
                .copied()
                .take(seed as usize / 2)
                .collect();
            let desk = Desk::new(whole.delete(&things).map_or(whole, |edit| edit.change));
            let (found, frames) = finished(Pace::Slices, &desk);
            assert_eq!(found, finished(Pace::Thread, &desk).0, "seed {seed}");
            most_frames = most_frames.max(frames);
            repaired += found.1.len();
        }
        assert!(
            most_frames > 3 && repaired > 0,
            "{most_frames} frames, {repaired} repairs"
        );
    }
}
