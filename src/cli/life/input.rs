//! Where patterns come from: files, standard input and apgcodes, one at a time or several.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use terra_life::format::{self, Pattern, ReadError, Splitter};
use terra_life::{Automaton, Topology, parse_automaton};

use crate::cli::failure::{self, WrongCall, tell};
use crate::files;
use crate::rule_folders::RuleFolders;

/// How gzip, zip and UTF-16 start. They cannot be read line by line.
const PACKED_STARTS: [&[u8]; 4] = [b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"\xfe\xff"];
/// The limit of a file, which in a stream holds for each pattern.
const MAX_PATTERN_BYTES: u64 = 1 << 30;

#[derive(Args)]
pub struct Input {
    /// A pattern: RLE, plaintext, Life 1.05 or 1.06, dblife, macrocell or MCell, also gzipped or in a zip; or an apgcode such as xq4_153; - is standard input
    pub file: PathBuf,
    #[command(flatten)]
    rule: RuleFlags,
}

#[derive(Args)]
pub struct Inputs {
    /// Patterns: RLE, plaintext, Life 1.05 or 1.06, dblife, macrocell or MCell, also gzipped or in a zip; or apgcodes such as xq4_153; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Answer for every pattern in a file, a zip or a stream, and not only for the first
    #[arg(long)]
    each: bool,
    #[command(flatten)]
    rule: RuleFlags,
}

#[derive(Args)]
struct RuleFlags {
    /// Override the file's rule: B36/S23, B2-a/S12, 345/2/4, a name, or with a bounded grid as in B3/S23:T64,64
    #[arg(long)]
    rule: Option<String>,
    #[command(flatten)]
    rule_dirs: RuleDirs,
}

#[derive(Args)]
pub struct RuleDirs {
    /// A folder of .rule files; may be repeated
    #[arg(long = "rule-dir", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl RuleDirs {
    /// Every place where a rule for this pattern may be.
    pub fn for_pattern(&self, pattern: Option<&Path>) -> Result<RuleFolders> {
        for folder in &self.folders {
            ensure!(folder.is_dir(), "--rule-dir: there is no folder {}", folder.display());
        }
        Ok(RuleFolders::new(pattern, self.folders.iter().cloned().chain(RuleFolders::own_folder())))
    }
}

pub fn rule_flag(text: &str, folders: &RuleFolders) -> Result<(Automaton, Topology), WrongCall> {
    parse_automaton(text, folders).map_err(|error| WrongCall(format!("--rule: {error}")))
}

/// One `FILE`, and what its rule is or where that is found.
struct Source<'a> {
    path: &'a Path,
    name: String,
    folders: RuleFolders,
    rule: Option<(Automaton, Topology)>,
}

/// Is told where a pattern is in its file, and says whether to go on.
type Visit<'a> = &'a mut dyn FnMut(String, Result<Pattern, ReadError>) -> bool;

impl<'a> Source<'a> {
    fn new(path: &'a Path, flags: &RuleFlags) -> Result<Self> {
        let folders = flags.rule_dirs.for_pattern(Some(path))?;
        let rule = flags.rule.as_ref().map(|rule| rule_flag(rule, &folders)).transpose()?;
        Ok(Self { path, name: files::display_name(path), folders, rule })
    }

    /// A name that no file has may be an apgcode.
    fn bytes(&self) -> Result<Vec<u8>> {
        let is_code = |text: &&str| format::is_apgcode(text) && !text.contains(['.', '/', '\\']);
        match self.path.to_str().filter(is_code) {
            Some(code) if !self.path.is_file() => Ok(code.into()),
            _ => files::read(self.path),
        }
    }

    fn parse(&self, bytes: &[u8]) -> Result<Pattern, ReadError> {
        match self.rule.clone() {
            Some((automaton, topology)) => format::read_any_under(bytes, automaton, topology),
            None => format::read_any(bytes, &self.folders),
        }
    }

    fn read(&self) -> Result<Pattern> {
        with_warnings(self.parse(&self.bytes()?), &self.name)
    }

    fn read_each(&self, visit: Visit) -> Result<()> {
        let cannot_read = || format!("cannot read {}", self.name);
        let mut is_text_stream = files::is_standard_stream(self.path);
        if is_text_stream {
            let mut stdin = io::stdin().lock();
            let start = stdin.fill_buf().with_context(cannot_read)?;
            is_text_stream = !PACKED_STARTS.iter().any(|packed| start.starts_with(packed));
        }
        let skipped = if is_text_stream {
            self.follow_stream(visit).with_context(cannot_read)?
        } else {
            format::read_each(&self.bytes()?, self.rule.as_ref(), &self.folders, visit).context(self.name.clone())?
        };
        if let Some((count, first)) = skipped {
            let others = if count > 1 { format!(", nor are {} later lines", count - 1) } else { String::new() };
            tell(format_args!("warning: {}: line {first} is no part of a pattern{others}", self.name));
        }
        Ok(())
    }

    /// Answers as the patterns come, since the program before this one may run for days.
    fn follow_stream(&self, visit: Visit) -> Result<Option<(usize, usize)>> {
        let (mut splitter, mut line, mut unanswered) = (Splitter::default(), Vec::new(), 0);
        loop {
            line.clear();
            unanswered += io::stdin().lock().take(MAX_PATTERN_BYTES).read_until(b'\n', &mut line)? as u64;
            ensure!(unanswered < MAX_PATTERN_BYTES, "a pattern in it is over the limit of 1 GiB");
            let text = format::decode_text(&line);
            let mut sections: Vec<_> = text.trim_end().split('\r').flat_map(|line| splitter.push(line)).collect();
            if line.is_empty() {
                sections.extend(splitter.finish());
            }
            if !sections.is_empty() {
                unanswered = 0;
            }
            let mut answers =
                sections.iter().map(|each| visit(each.line.to_string(), self.parse(each.text.as_bytes())));
            if !answers.all(|goes_on| goes_on) || line.is_empty() {
                return Ok(splitter.skipped());
            }
        }
    }
}

fn with_warnings(pattern: Result<Pattern, ReadError>, name: &str) -> Result<Pattern> {
    let pattern = pattern.with_context(|| name.to_owned())?;
    for warning in &pattern.warnings {
        tell(format_args!("warning: {name}: {warning}"));
    }
    Ok(pattern)
}

impl Input {
    pub fn read(&self) -> Result<Pattern> {
        Source::new(&self.file, &self.rule)?.read()
    }
}

impl Inputs {
    /// Calls `answer` for each pattern, with its name if there may be several. One that fails does not stop the rest.
    pub fn answer_each(&self, mut answer: impl FnMut(&Pattern, Option<&str>) -> Result<()>) -> Result<()> {
        if let ([file], false) = (&self.files[..], self.each) {
            return answer(&Source::new(file, &self.rule)?.read()?, None);
        }
        let mut answers = Answers::default();
        for file in &self.files {
            let source = Source::new(file, &self.rule)?;
            let mut take = |name: &str, pattern: Result<Pattern>| {
                answers.add(pattern.map(|pattern| answer(&pattern, Some(name)).with_context(|| name.to_owned())))
            };
            if self.each {
                let mut is_empty = true;
                let read = source.read_each(&mut |place, pattern| {
                    let name = format!("{}:{place}", source.name);
                    is_empty = false;
                    take(&name, with_warnings(pattern, &name))
                });
                match read {
                    Err(error) => drop(answers.add(Err(error))),
                    Ok(()) if is_empty => drop(answers.add(Err(anyhow!("{}: it holds no pattern", source.name)))),
                    Ok(()) => {}
                }
            } else {
                take(&source.name, source.read());
            }
            if let Some(error) = answers.output_error.take() {
                return Err(error);
            }
        }
        ensure!(answers.failed == 0, "{} of {} inputs had no answer", answers.failed, answers.tried);
        Ok(())
    }
}

#[derive(Default)]
struct Answers {
    tried: u64,
    failed: u64,
    /// Standard output is closed or full, so nothing more can be answered.
    output_error: Option<anyhow::Error>,
}

impl Answers {
    /// Takes the outcome of reading, and within it that of answering. Says whether to go on.
    fn add(&mut self, outcome: Result<Result<()>>) -> bool {
        self.tried += 1;
        match outcome {
            Ok(Ok(())) => {}
            Ok(Err(error)) if error.is::<io::Error>() => self.output_error = Some(error),
            Ok(Err(error)) | Err(error) => {
                self.failed += 1;
                failure::tell_error(&error);
            }
        }
        self.output_error.is_none()
    }
}
