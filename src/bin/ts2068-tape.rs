//! Builds a tape from a BASIC listing, and lists a tape as text.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use ts2068::basic;

const USAGE: &str = "\
Usage: ts2068-tape build LISTING.bas [-o TAPE.tap]   default: LISTING.tap
       ts2068-tape list TAPE.tap [-o LISTING.bas]    default: standard output

-o - writes to standard output.";

const STANDARD_OUTPUT: &str = "-";

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    if arguments
        .iter()
        .any(|argument| argument == "-h" || argument == "--help")
    {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let (command, input, output) = match &arguments[..] {
        [command, input] => (command.to_str(), input, None),
        [command, input, flag, output] if flag == "-o" => (command.to_str(), input, Some(output)),
        [command, flag, output, input] if flag == "-o" => (command.to_str(), input, Some(output)),
        _ => return misused(),
    };
    let (input, output) = (Path::new(input), output.map(Path::new));
    let outcome = match command {
        Some("build") => build(input, output.unwrap_or(&input.with_extension("tap"))),
        Some("list") => list(input, output.unwrap_or(Path::new(STANDARD_OUTPUT))),
        _ => return misused(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("ts2068-tape: {message}");
            ExitCode::FAILURE
        }
    }
}

fn misused() -> ExitCode {
    eprintln!("{USAGE}");
    ExitCode::from(2)
}

fn build(input: &Path, output: &Path) -> Result<(), String> {
    let tape = basic::to_tap(&input.to_string_lossy(), &read(input, output)?);
    write(output, &tape.map_err(|error| error.to_string())?)
}

fn list(input: &Path, output: &Path) -> Result<(), String> {
    let listing = basic::list(&read(input, output)?).map_err(|error| about(input, error))?;
    write(output, listing.as_bytes())
}

fn read(input: &Path, output: &Path) -> Result<Vec<u8>, String> {
    if matches!((input.canonicalize(), output.canonicalize()), (Ok(a), Ok(b)) if a == b) {
        return Err(about(
            input,
            "the output would overwrite this file; name another with -o",
        ));
    }
    fs::read(input).map_err(|error| about(input, error))
}

fn write(output: &Path, bytes: &[u8]) -> Result<(), String> {
    let written = if output == Path::new(STANDARD_OUTPUT) {
        io::stdout()
            .write_all(bytes)
            .and_then(|()| io::stdout().flush())
    } else {
        fs::write(output, bytes)
    };
    match written {
        // A reader such as `head` has seen enough.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.map_err(|error| about(output, error)),
    }
}

fn about(path: &Path, problem: impl std::fmt::Display) -> String {
    format!("{}: {problem}", path.display())
}
