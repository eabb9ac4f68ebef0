//! `falcon plan`, `falcon solve` and `falcon generate`.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use common::{
    document::Document,
    settings::parse,
    store::{self, Stamp, StoreError},
    text,
    tomb::{
        Shape, Tomb,
        generate::{Difficulty, Recipe},
        plan::{Plan, PlanError},
        solver::{self, Budget},
    },
};
use indicatif::{ProgressBar, ProgressFinish};

use crate::{Outcome, files};

const STANDARD_INPUT: &str = "standard input";

#[derive(clap::Args)]
pub struct Order {
    /// The first seed
    #[arg(long)]
    seed: u64,
    /// How many tombs to make, from consecutive seeds
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// How many rooms and locks; a vast tomb has 40 to 60 rooms, and must branch
    #[arg(long, value_name = "easy|middling|hard|vast", value_parser = parse::<Difficulty>(Difficulty::CHOICES))]
    difficulty: Difficulty,
    /// One room after another, or on a floor plan
    #[arg(long, value_name = "axis|branching", value_parser = parse::<Shape>(Shape::CHOICES))]
    shape: Shape,
    /// The folder to write to, which is made if need be
    #[arg(long)]
    out: PathBuf,
}

pub fn refused(cause: impl std::fmt::Display) -> io::Result<Outcome> {
    eprintln!("{cause}");
    Ok(Outcome::Unreadable)
}

pub fn plan(paths: &[PathBuf], out: &mut impl Write) -> io::Result<Outcome> {
    files::visit(paths, &[Tomb::ENDING], |path| {
        let tomb = match store::open::<Tomb>(path) {
            Ok((tomb, _)) => tomb,
            Err(error) => return refused(error),
        };
        let survey = tomb.survey();
        match survey.compile() {
            Ok(compiled) => {
                // A way to a misspelt room is missing from the plan, which must not pass unremarked.
                for fault in survey.faults() {
                    eprintln!("{}: warning: {}", path.display(), fault.words);
                }
                writeln!(out, "{}", compiled.plan.to_json()).map(|()| Outcome::Well)
            }
            Err(incomplete) => {
                eprintln!("{}: has no plan: {incomplete}", path.display());
                Ok(Outcome::Finding)
            }
        }
    })
}

pub fn solve(path: &Path, verdict_only: bool, out: &mut impl Write) -> io::Result<Outcome> {
    let plans = match read_plans(path) {
        Ok(plans) => plans,
        Err(cause) => return refused(cause),
    };
    let progress = ProgressBar::new(plans.len() as u64).with_finish(ProgressFinish::AndClear);
    for plan in &plans {
        let answer = if verdict_only {
            serde_json::to_string(&solver::judge(plan, Budget::STANDARD))?
        } else {
            serde_json::to_string(&solver::solve(plan, Budget::STANDARD))?
        };
        progress.suspend(|| writeln!(out, "{answer}"))?;
        progress.inc(1);
    }
    Ok(Outcome::Well)
}

/// Reads every plan before any is solved, so that answers never fall out of step with their plans.
fn read_plans(path: &Path) -> Result<Vec<Plan>, String> {
    let (file, bytes) = if path == Path::new("-") {
        (STANDARD_INPUT.into(), read_standard_input())
    } else {
        (path.to_string_lossy(), store::read(path))
    };
    let text = text::decode(&bytes.map_err(|error| error.to_string())?)
        .map_err(|error| format!("{file}:{error}"))?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    lines
        .map(|(number, line)| {
            Plan::from_json(line).map_err(|error| match error {
                PlanError::Syntax { column, cause } => {
                    format!("{file}:{number}:{}: {cause}", column.max(1))
                }
                error => format!("{file}:{number}:1: {error}"),
            })
        })
        .collect()
}

fn read_standard_input() -> Result<Vec<u8>, StoreError> {
    let (mut bytes, path) = (Vec::new(), PathBuf::from(STANDARD_INPUT));
    match io::stdin()
        .take(text::MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
    {
        Ok(length) if length > text::MAX_FILE_BYTES => Err(StoreError::TooLarge { path }),
        Ok(_) => Ok(bytes),
        Err(cause) => Err(StoreError::Read { path, cause }),
    }
}

pub fn generate(order: &Order, out: &mut impl Write) -> io::Result<Outcome> {
    let &Order {
        difficulty, shape, ..
    } = order;
    if difficulty == Difficulty::Vast && shape == Shape::Axis {
        return refused("falcon: a vast tomb stands on a floor plan; use --shape branching");
    }
    let Some(last) = order.seed.checked_add(order.count - 1) else {
        return refused(format!("falcon: seeds go up to {}", u64::MAX));
    };
    let progress = ProgressBar::new(order.count).with_finish(ProgressFinish::AndClear);
    for seed in order.seed..=last {
        let recipe = Recipe {
            seed,
            difficulty,
            shape,
        };
        let tomb = recipe.generate().tomb;
        let path = order.out.join(recipe.stem() + Tomb::ENDING);
        // The only file that may be written over is this very tomb.
        match store::save(&path, &tomb, Some(Stamp::of(tomb.write().as_bytes()))) {
            Ok(_) => {}
            Err(StoreError::Changed { path }) => {
                return refused(format!(
                    "{}: holds other work; move it away first",
                    path.display()
                ));
            }
            Err(error) => return refused(error),
        }
        let fingerprint = tomb.fingerprint().map_err(io::Error::other)?;
        progress.suspend(|| {
            writeln!(
                out,
                "{}: {} rooms, fingerprint {fingerprint:016x}",
                path.display(),
                tomb.rooms.len()
            )
        })?;
        progress.inc(1);
    }
    Ok(Outcome::Well)
}
