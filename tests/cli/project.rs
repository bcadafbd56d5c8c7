//! A scratch folder in which to run the command.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Project(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn with_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }
}

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A project that has run this experiment, `e.yaml`, with success.
    #[track_caller]
    pub fn after(experiment: impl AsRef<[u8]>) -> Self {
        let project = Self::new();
        project.run_experiment(experiment).with_status(0);
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_toolkit"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    pub fn run_with(&self, args: &[&str]) -> Run {
        let output = self.command(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn run(&self, args: &str) -> Run {
        self.run_with(&args.split(' ').collect::<Vec<_>>())
    }

    pub fn run_experiment(&self, experiment: impl AsRef<[u8]>) -> Run {
        self.write("e.yaml", experiment);
        self.run("run e.yaml")
    }

    /// A file of the report of `e.yaml`.
    #[track_caller]
    pub fn report(&self, file: &str) -> String {
        fs::read_to_string(self.path("reports/e").join(file)).unwrap()
    }

    pub fn data(&self) -> Value {
        serde_json::from_str(&self.report("data.json")).unwrap()
    }

    /// Every file under `reports`, with its bytes.
    pub fn reports(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let folder = self.path("reports");
        let entry = |path: PathBuf| {
            (path.strip_prefix(&folder).unwrap().to_owned(), fs::read(path).unwrap())
        };
        files_under(&folder).into_iter().map(entry).collect()
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect()
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}
