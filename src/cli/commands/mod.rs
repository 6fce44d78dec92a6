//! One file for each command. Each is written once, for all problems. The comments on
//! their arguments are the help.

mod draw;
mod explain;
mod generate;
mod grade;
mod judging;
mod odds;
mod problems;
mod solve;
mod stress;
mod suite;
mod validate;

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::args::{InputFile, problem};
use super::console::Console;
use crate::problems::{AnyProblem, with_problem};

/// Finds the bug in your solution to a programming problem, suggests a fix, and grades a class.
/// It also teaches Musketeers (SPOJ MUSKET) and Window Pains (POJ 2585), and knows some related problems.
#[derive(Parser)]
#[command(
    verbatim_doc_comment,
    name = "pecking",
    version,
    after_help = "\
Examples:
  pecking stress musket my.cpp              find the bug in your program
  pecking stress tests/ my.cpp              the same for any problem, given its tests
  pecking explain window-pains input.txt    see the answer, and why it is right
  pecking problems musket                   read the statement
  pecking stress --help                     see the options of a command

Exit status: 0 if all went well, 1 if stress finds a failure or validate rejects the input, 2 for an error."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Test your program: find a small input where it is wrong, and a fix
    #[command(after_help = "\
Examples:
  pecking stress musket my.cpp
  pecking stress tests/ my.cpp              (a folder or zip of .in and .out files)
  pecking stress . my.cpp                   (with gen.py and brute.py in this folder)
  pecking stress window-pains --budget 60 -- ruby my.rb
  pecking stress frame-up --files frameup -- ./frameup")]
    Stress(stress::Args),
    /// Print the answer, and why it is right
    #[command(after_help = "Example:\n  pecking explain musket input.txt --case 1 --who 3")]
    Explain(explain::Args),
    /// Draw the answer and the method, as a web page or an SVG figure
    #[command(after_help = "\
Examples:
  pecking draw musket input.txt -o duels.html
  pecking draw window-pains input.txt --case 2 -o screen.svg")]
    Draw(draw::Args),
    /// Print only the correct output
    #[command(after_help = "Example:\n  pecking gen musket --seed 1 | pecking solve musket")]
    Solve(InputFile),
    /// List the problems, or show one problem's statement
    #[command(after_help = "Example:\n  pecking problems window-pains")]
    Problems {
        /// The problem to show
        #[arg(value_parser = problem())]
        problem: Option<AnyProblem>,
    },
    /// Test every program of a class, and give marks and feedback
    #[command(after_help = "\
Examples:
  pecking grade musket download.zip --students --csv marks.csv --feedback notes
  pecking grade week3/ download.zip --students --csv marks.csv")]
    Grade(grade::Args),
    /// Write a full set of tests, or a package for an online judge
    #[command(after_help = "\
Examples:
  pecking suite musket tests --seed 1
  pecking suite musket musketeers.zip --format kattis")]
    Suite(suite::Args),
    /// Print a random input
    #[command(after_help = "Example:\n  pecking gen musket --seed 7 --size 10 --shape few-winners")]
    Gen(generate::Args),
    /// Check that an input has exactly the judge's format and limits
    #[command(after_help = "Example:\n  pecking validate musket input.txt")]
    Validate(InputFile),
    /// Print each person's chance to win if the duels happen in a random order
    #[command(after_help = "Example:\n  pecking odds musket input.txt")]
    Odds(odds::Args),
    /// Print a script that lets Tab complete pecking's commands
    #[command(after_help = "Example:\n  source <(pecking completions bash)")]
    Completions {
        /// Your shell
        shell: clap_complete::Shell,
    },
}

pub fn run(command: Command, console: &mut Console) -> Result<()> {
    match command {
        Command::Solve(args) => with_problem!(args.problem, problem => solve::run(problem, &args, console)),
        Command::Explain(args) => {
            with_problem!(args.selection.source.problem, problem => explain::run(problem, &args, console))
        }
        Command::Odds(args) => {
            with_problem!(args.selection.source.problem, problem => odds::run(problem, &args, console))
        }
        Command::Draw(args) => {
            with_problem!(args.selection.source.problem, problem => draw::run(problem, &args, console))
        }
        Command::Stress(args) => stress::run(&args, console),
        Command::Grade(args) => grade::run(&args, console),
        Command::Gen(args) => with_problem!(args.problem, problem => generate::run(problem, &args, console)),
        Command::Suite(args) => with_problem!(args.problem, problem => suite::run(problem, &args, console)),
        Command::Validate(args) => {
            with_problem!(args.problem, problem => validate::run(problem, &args, console))
        }
        Command::Problems { problem: None } => problems::list(&mut console.out),
        Command::Problems { problem: Some(problem) } => {
            with_problem!(problem, problem => problems::show(problem, &mut console.out))
        }
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pecking", &mut script);
            Ok(console.out.write_all(&script)?)
        }
    }
}
