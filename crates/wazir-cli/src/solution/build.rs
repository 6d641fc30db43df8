//! Compiling a solution, and finding whether it is a program or a file of functions.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use wazir::testing::{Ending, Signature};

use super::harness::{self, Description};
use super::job::{Job, Launch};
use super::pool::Pool;
use super::settings::Settings;
use super::source::{Language, Source, SourceFile};

/// How long a compiler may take, and how much memory.
const COMPILER_TIME: Duration = Duration::from_secs(120);
const COMPILER_MEMORY: u64 = 4 << 30;
/// How long a harness may take to load a solution and describe it.
const LOADING_TIME: Duration = Duration::from_secs(20);
/// What Java and Node.js need besides the memory of a solution's own data.
const RUNTIME_MEMORY: u64 = 1 << 30;
/// How many lines of a compiler's errors are shown.
const ERROR_LINES: usize = 12;
/// These make Java start sooner, and keep it from writing outside its folder.
const JAVA_OPTIONS: [&str; 4] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"];

pub enum Built {
    Program(Arc<Launch>),
    /// A harness, and the functions that it can call.
    Functions(Arc<Launch>, Vec<Signature>),
}

/// Makes `source` ready to run, in `folder`. An error is a reason for a person.
pub fn build(source: &Source, folder: &Path, settings: Settings, pool: &mut Pool) -> Result<Built, String> {
    let mut builder = Builder { source, folder, settings, pool };
    match source.language {
        Language::Python => builder.python(),
        Language::JavaScript => builder.javascript(),
        Language::Java => builder.java(),
        Language::C => builder.native(&["cc", "gcc", "clang"], &["-O2", "-w"], &["-lm"]),
        Language::Cpp => builder.native(&["c++", "g++", "clang++"], &["-O2", "-w", "-std=gnu++20"], &[]),
        Language::Rust => {
            builder.native(&["rustc"], &["-O", "-Awarnings", "--edition=2021", "--crate-name=solution"], &[])
        }
    }
}

struct Builder<'a> {
    source: &'a Source,
    folder: &'a Path,
    settings: Settings<'a>,
    pool: &'a mut Pool,
}

impl Builder<'_> {
    fn python(&mut self) -> Result<Built, String> {
        // On Windows, `python3` is often a stub that opens a shop.
        let names = if cfg!(windows) { ["python", "python3"] } else { ["python3", "python"] };
        let python = find_tool(&names)?;
        let solution = &self.source.files[0].path;
        let harness = self.write("harness.py", harness::PYTHON)?;
        let memory = Some(self.settings.memory_cap);
        let harness = Launch::harness(vec![python.clone(), harness.into(), solution.into()], memory, true);
        self.inspect(harness, |_| Launch::plain(vec![python, solution.into()], memory))
    }

    fn javascript(&mut self) -> Result<Built, String> {
        let heap = format!("--max-old-space-size={}", (self.settings.memory_cap >> 20).max(1));
        let node = vec![find_tool(&["node", "nodejs"])?, heap.into()];
        let solution = &self.source.files[0].path;
        self.write("functions.cjs", harness::JAVASCRIPT_FUNCTIONS)?;
        let harness = self.write("harness.cjs", harness::JAVASCRIPT)?;
        let memory = Some(self.settings.memory_cap.saturating_add(RUNTIME_MEMORY));
        let harness = Launch::harness([node.clone(), vec![harness.into(), solution.into()]].concat(), memory, false);
        self.inspect(harness, |_| Launch::plain([node, vec![solution.into()]].concat(), memory))
    }

    fn java(&mut self) -> Result<Built, String> {
        let classes = self.folder.join("classes");
        let mut javac = vec![find_tool(&["javac"])?];
        javac.extend(JAVA_OPTIONS.map(|option| format!("-J{option}").into()));
        // Joining strings in the old way saves milliseconds each time that a class is loaded anew.
        javac.extend(
            ["-J-Xmx1g", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-XDstringConcat=inline"].map(OsString::from),
        );
        javac.extend(["-d".into(), classes.clone().into()]);
        if let Some(neighbours) = self.source.files[0].path.parent() {
            javac.extend(["-sourcepath".into(), neighbours.into()]);
        }
        javac.push(self.write("Harness.java", harness::JAVA)?.into());
        for (index, file) in self.source.files.iter().enumerate() {
            let text = file.text.replace("System.exit(", "wazir.Harness.exit(");
            javac.push(self.write(&format!("sources/{index}/{}.java", java_file_stem(file)), &text)?.into());
        }
        self.compile(javac)?;

        let mut java = vec![find_tool(&["java"])?];
        java.extend(JAVA_OPTIONS.map(OsString::from));
        java.push(format!("-Xmx{}m", (self.settings.memory_cap >> 20).max(1)).into());
        java.extend(["-Dfile.encoding=UTF-8".into(), "-cp".into(), classes.into()]);
        let memory = Some(self.settings.memory_cap.saturating_add(RUNTIME_MEMORY));
        let harness = [java.clone(), vec!["wazir.Harness".into(), self.folder.into()]].concat();
        self.inspect(Launch::harness(harness, memory, true), |description| {
            java.extend(description.main_class.iter().map(OsString::from));
            Launch::plain(java, memory)
        })
    }

    /// Compiles with the first of `compilers` that is installed. `libraries` go after the files.
    fn native(&mut self, compilers: &[&str], options: &[&str], libraries: &[&str]) -> Result<Built, String> {
        if self.settings.function.is_some() {
            return Err(
                "--function is for Python, JavaScript and Java: C, C++ and Rust are tested as programs".to_owned()
            );
        }
        let program = self.folder.join("solution").with_extension(env::consts::EXE_EXTENSION);
        let mut command = vec![find_tool(compilers)?, "-o".into(), program.clone().into()];
        command.extend(options.iter().map(OsString::from));
        command.extend(self.source.files.iter().map(|file| file.path.clone().into()));
        command.extend(libraries.iter().map(OsString::from));
        self.compile(command)?;
        Ok(Built::Program(Arc::new(Launch::plain(vec![program.into()], Some(self.settings.memory_cap)))))
    }

    /// Asks `harness` what the solution is. A program that it cannot rerun is started as `alone` says.
    fn inspect(&mut self, harness: Launch, alone: impl FnOnce(&Description) -> Launch) -> Result<Built, String> {
        let harness = Arc::new(harness);
        let request = if self.settings.function.is_some() { "describe\tfunctions" } else { "describe" };
        let finished = self.pool.run_one(Job::tool(harness.clone(), request, LOADING_TIME));
        let description: Description = match finished.ending {
            Ending::NotStarted(reason) => return Err(reason),
            Ending::TimedOut | Ending::Flooded => return Err("it hangs while it is loaded".to_owned()),
            _ => serde_json::from_str(&finished.output)
                .map_err(|_| self.errors("it cannot be loaded", &finished.errors))?,
        };
        Ok(match description.is_program && self.settings.function.is_none() {
            true if description.can_rerun => Built::Program(harness),
            true => Built::Program(Arc::new(alone(&description))),
            false => Built::Functions(harness, description.functions),
        })
    }

    fn compile(&mut self, command: Vec<OsString>) -> Result<(), String> {
        let launch = Arc::new(Launch::plain(command, Some(COMPILER_MEMORY)));
        let finished = self.pool.run_one(Job::tool(launch, "", COMPILER_TIME));
        match finished.ending {
            Ending::Finished => Ok(()),
            Ending::NotStarted(reason) => Err(reason),
            Ending::TimedOut => Err(format!("it was not compiled within {} s", COMPILER_TIME.as_secs())),
            _ => Err(self.errors("it does not compile", &finished.errors)),
        }
    }

    /// `heading`, then the first lines of a tool's `errors` with no folders in their file names.
    fn errors(&self, heading: &str, errors: &str) -> String {
        let mut errors = errors.to_owned();
        for (index, file) in self.source.files.iter().enumerate() {
            let copy = self.folder.join(format!("sources/{index}/{}.java", java_file_stem(file)));
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            errors = errors.replace(&*copy.to_string_lossy(), &name).replace(&*file.path.to_string_lossy(), &name);
        }
        let lines = errors.lines().filter(|line| !line.trim().is_empty()).take(ERROR_LINES);
        let lines: Vec<String> = lines.map(super::job::printable).collect();
        format!("{heading}:\n{}", lines.join("\n"))
    }

    /// Writes a file in the temporary folder, and returns its path.
    fn write(&self, name: &str, text: &str) -> Result<PathBuf, String> {
        let path = self.folder.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(self.folder)).and_then(|()| fs::write(&path, text));
        written.map_err(|error| format!("cannot write in the temporary folder: {error}"))?;
        Ok(path)
    }
}

/// The first of `names` that is on the `PATH`.
fn find_tool(names: &[&str]) -> Result<OsString, String> {
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for name in names {
        let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
        if let Some(tool) = folders.iter().map(|folder| folder.join(&file_name)).find(|tool| tool.is_file()) {
            return Ok(std::path::absolute(&tool).unwrap_or(tool).into());
        }
    }
    Err(format!("{} is not on the PATH: install it to test this solution", names[0]))
}

/// What Java wants `file` to be called: the name of its public class, whatever a pupil has called the file.
fn java_file_stem(file: &SourceFile) -> String {
    const MODIFIERS: [&str; 4] = ["final", "abstract", "sealed", "strictfp"];
    const KINDS: [&str; 4] = ["class", "interface", "enum", "record"];
    let mut depth = 0;
    for line in file.text.lines() {
        let code = line.split("//").next().unwrap_or_default();
        let words = code.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$'));
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && !MODIFIERS.contains(word)).collect();
        let declaration = words.windows(3).find(|three| three[0] == "public" && KINDS.contains(&three[1]));
        if let Some(three) = declaration.filter(|_| depth == 0 && !code.trim_start().starts_with(['*', '/'])) {
            return three[2].to_owned();
        }
        depth += code.matches('{').count() as isize - code.matches('}').count() as isize;
    }
    file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
