//! The solver's speed goals. Each time is the least of three runs, which leaves out the moments
//! when the processor was doing something else.

#[path = "../tests/tombs/random_edits.rs"]
mod random_edits;

use std::{hint::black_box, time::Instant};

use common::tomb::{
    Shape,
    dice::Dice,
    generate::{Difficulty, Generated, Recipe},
    plan::Plan,
    report::Report,
    solver::{Budget, Verdict, exhaustive::census, judge, solve},
};

/// Milliseconds for each of a set of jobs, ascending.
struct Times(Vec<f64>);

impl Times {
    fn of<I, R>(inputs: &[I], job: impl Fn(&I) -> R) -> Self {
        let once = |input| {
            let start = Instant::now();
            black_box(job(black_box(input)));
            start.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<f64> = inputs
            .iter()
            .map(|input| once(input).min(once(input)).min(once(input)))
            .collect();
        times.sort_by(f64::total_cmp);
        Self(times)
    }

    fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    fn print(&self, work: &str, goal: &str) {
        let (median, worst) = (self.0[self.0.len() / 2], self.0[self.0.len() - 1]);
        println!(
            "{work:<52} mean {:7.3}  median {median:7.3}  worst {worst:8.3} ms  {goal}",
            self.mean()
        );
    }
}

fn plans(text: &str) -> Vec<Plan> {
    text.lines()
        .map(|line| Plan::from_json(line).unwrap())
        .collect()
}

fn generated(difficulty: Difficulty, count: u64) -> Vec<Generated> {
    let recipes: Vec<_> = (1..=count)
        .map(|seed| Recipe {
            seed,
            difficulty,
            shape: Shape::Branching,
        })
        .collect();
    let made: Vec<_> = recipes.iter().map(|recipe| recipe.generate()).collect();
    let (tries, undecided) = made.iter().fold((0, 0), |(tries, undecided), made| {
        (tries + made.tries, undecided + made.undecided)
    });
    let goal = format!("{undecided} of {tries} tries undecided (goal: under 2%)");
    Times::of(&recipes[..30], |recipe| recipe.generate())
        .print(&format!("Generate a {difficulty:?} tomb"), &goal);
    made
}

fn prove_vast(work: &str, plans: &[Plan]) {
    let undecided = plans
        .iter()
        .filter(|plan| judge(plan, Budget::STANDARD).verdict == Verdict::Undecided)
        .count();
    let goal = format!(
        "{undecided} of {} undecided (goal: 16 ms median, none undecided)",
        plans.len()
    );
    Times::of(plans, |plan| judge(plan, Budget::STANDARD)).print(work, &goal);
    Times::of(plans, |plan| solve(plan, Budget::STANDARD))
        .print("  the same, with way and trap", "");
}

fn main() {
    let small = plans(include_str!("../tests/tombs/plans/small.jsonl"));
    let plain = Times::of(&small, |plan| {
        census(plan, Budget(u32::MAX)).map(|census| census.judgement)
    });
    let fast = Times::of(&small, |plan| judge(plan, Budget::STANDARD));
    plain.print("Verdict on 10-14 rooms, by exhaustive search", "");
    fast.print(
        "Verdict on 10-14 rooms",
        &format!("{:.0} times faster (goal: 100)", plain.mean() / fast.mean()),
    );

    let hard: Vec<_> = generated(Difficulty::Hard, 300)
        .iter()
        .map(|made| made.tomb.survey().compile().unwrap().plan)
        .collect();
    Times::of(&hard, |plan| solve(plan, Budget::STANDARD)).print(
        "Prove a hard branching tomb, with a shortest way",
        "(goal: 0.2 ms mean, 3 ms worst)",
    );

    prove_vast(
        "Prove a 60-room sample",
        &plans(include_str!("../tests/tombs/plans/vast.jsonl")),
    );
    let mut dice = Dice::new(&[1]);
    let mut edited = Vec::new();
    for made in generated(Difficulty::Vast, 100) {
        let edits =
            std::iter::repeat_with(|| random_edits::random_edit(&made.tomb, &mut dice)?.ok())
                .flatten();
        edited.extend(
            edits
                .map(|edit| edit.change)
                .filter(|tomb| tomb.survey().compile().is_ok())
                .take(5),
        );
    }
    prove_vast(
        "Prove a generated vast tomb after a random edit",
        &edited
            .iter()
            .map(|tomb| tomb.survey().compile().unwrap().plan)
            .collect::<Vec<_>>(),
    );
    Times::of(&edited, |tomb| Report::of(tomb, Budget::STANDARD))
        .print("  the same, as the editor's whole report", "");
}
