//! A scratch directory in which shell commands run with the binary on their path.

use std::{
    env,
    ffi::OsString,
    fs,
    io::Write,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{OnceLock, mpsc},
    thread,
    time::Duration,
};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use ringseal_core::internal::SCHEMES;
use serde_json::Value;
use tempfile::TempDir;

pub const SIGN: &str = "ringseal sign -k alice.key -r team.ring";
pub const VERIFY: &str = "ringseal verify -r team.ring";
pub const TALLY: &str = "ringseal tally -r team.ring --scope vote";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn search_path() -> OsString {
    let binaries = Path::new(env!("CARGO_BIN_EXE_ringseal"))
        .parent()
        .unwrap()
        .into();
    let inherited = env::var_os("PATH").unwrap();
    env::join_paths([binaries].into_iter().chain(env::split_paths(&inherited))).unwrap()
}

/// Turns a hang, as on a FIFO or a prompt, into a failure.
pub fn finishes<T: Send + 'static>(what: &str, work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()).ok());
    let outcome = receiver.recv_timeout(Duration::from_secs(300));
    outcome.unwrap_or_else(|cause| panic!("{what}: {cause}"))
}

pub fn decode(base64: &Value) -> Vec<u8> {
    BASE64.decode(base64.as_str().unwrap()).unwrap()
}

pub fn encode(bytes: &[u8]) -> Value {
    BASE64.encode(bytes).into()
}

/// One field of every object in `objects`.
pub fn column(objects: &Value, field: &str) -> Value {
    objects
        .as_array()
        .unwrap()
        .iter()
        .map(|object| object[field].clone())
        .collect()
}

pub struct Dir(TempDir);

impl Dir {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A copy of a directory of the repository, with its files private.
    pub fn copy_of(source: &Path) -> Self {
        let dir = Self::empty();
        std::os::unix::fs::symlink(source, dir.path("source")).unwrap();
        dir.ok("umask 077; cp -R source/. .; rm source; chmod -R u+w .");
        dir
    }

    /// Keys for alice, bob, carol and dave; `team.ring` of the first three; `doc`, signed by alice.
    /// They are made once, so every test has the same.
    pub fn team() -> Self {
        Self::team_of("lattice")
    }

    /// The same in any scheme.
    pub fn team_of(scheme: &str) -> Self {
        type Files = Vec<(OsString, Vec<u8>, fs::Metadata)>;
        static EACH: [OnceLock<Files>; SCHEMES.len()] = [const { OnceLock::new() }; _];
        let index = SCHEMES.iter().position(|it| it.info().name == scheme);
        let files = EACH[index.unwrap()].get_or_init(|| {
            let made = Dir::team_with(&format!("--scheme {scheme}"), "--allow-broken");
            let entries = fs::read_dir(made.path("")).unwrap().map(Result::unwrap);
            let read = |entry: fs::DirEntry| {
                (
                    entry.file_name(),
                    fs::read(entry.path()).unwrap(),
                    entry.metadata().unwrap(),
                )
            };
            entries.map(read).collect()
        });
        let dir = Self::empty();
        for (name, content, metadata) in files {
            let mut file = fs::File::create_new(dir.path(name)).unwrap();
            file.write_all(content).unwrap();
            file.set_permissions(metadata.permissions()).unwrap();
            file.set_modified(metadata.modified().unwrap()).unwrap();
        }
        dir
    }

    /// The same, with keys of its own.
    pub fn team_with(keygen_flags: &str, flags: &str) -> Self {
        let dir = Self::empty();
        dir.ok(&format!(
            "for name in alice bob carol dave; do ringseal keygen $name {keygen_flags} {flags}; done
             ringseal ring build alice.pub bob.pub carol.pub -o team.ring {flags}
             echo text > doc
             {SIGN} doc {flags}"
        ));
        dir
    }

    /// Puts `box/NAME` and its signature in the ballot box, for each `(NAME, voter, choice)`.
    pub fn vote(&self, ballots: &[(&str, &str, &str)]) -> &Self {
        for (name, voter, choice) in ballots {
            let file = format!("box/{name}");
            self.write(&file, choice);
            self.ok(&format!(
                "ringseal sign -k {voter}.key -r team.ring --scope vote {file}"
            ));
        }
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn edit(&self, from: &str, to: &str, change: impl FnOnce(&mut Value)) {
        let mut json = self.json(from);
        change(&mut json);
        self.write(to, json.to_string());
    }

    /// Makes a file `len` bytes long without using the disk.
    pub fn extend(&self, name: &str, len: u64) {
        let file = fs::File::options()
            .append(true)
            .create(true)
            .open(self.path(name));
        file.unwrap().set_len(len).unwrap();
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).try_exists().unwrap()
    }

    pub fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    /// One field of what `inspect` says.
    pub fn fact(&self, file: &str, field: &str) -> String {
        let value = &self.ok(&format!("ringseal inspect --json {file}")).json()[field];
        value.as_str().map_or(value.to_string(), String::from)
    }

    pub fn run(&self, script: &str) -> Run {
        // To search a changed PATH for it, Rust would copy this whole process for each script.
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-euc", script])
            .current_dir(self.path(""))
            .stdin(Stdio::null());
        shell.env("PATH", search_path()).env("RINGSEAL", "ringseal");
        // Cargo sets it, and every program would search its folders at each start.
        shell.env_remove("LD_LIBRARY_PATH");
        // Large pages spare each use of a passphrase 16,000 page faults, and make limits on memory coarser.
        if !script.contains("ulimit -v") {
            shell.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
        }
        let output = finishes(script, move || shell.output().unwrap());
        Run {
            script: script.into(),
            code: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(&self, code: i32, script: &str) -> Run {
        let run = self.run(script);
        assert_eq!(run.code, Some(code), "{run:#?}");
        run
    }

    #[track_caller]
    pub fn ok(&self, script: &str) -> Run {
        self.exits(0, script)
    }

    /// Adds `--json` to the command, and expects exit 2 with this error code last.
    #[track_caller]
    pub fn refuses(&self, error: &str, command: &str) -> Run {
        let run = self.exits(2, &format!("{command} --json"));
        assert_eq!(
            run.lines().as_array().unwrap().last().unwrap()["error"],
            error,
            "{run:#?}"
        );
        run
    }

    /// Adds `--json` to a `verify` command, and expects exit 1 for this reason.
    #[track_caller]
    pub fn finds_invalid(&self, reason: &str, command: &str) {
        let json = self.exits(1, &format!("{command} --json")).json();
        assert_eq!(
            (&json["valid"], &json["reason"]),
            (&false.into(), &reason.into())
        );
        assert!(json.get("link_tag").is_none());
    }
}

#[derive(Debug)]
pub struct Run {
    script: String,
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output, which must be one JSON object a line.
    #[track_caller]
    pub fn lines(&self) -> Value {
        let parse = |line| {
            serde_json::from_str::<Value>(line)
                .ok()
                .filter(Value::is_object)
        };
        self.out
            .lines()
            .map(parse)
            .collect::<Option<_>>()
            .unwrap_or_else(|| panic!("{self:#?}"))
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.out.lines().count(), 1, "{self:#?}");
        self.lines()[0].take()
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.out.contains(text),
            "{}: no {text:?} in {}",
            self.script,
            self.out
        );
        self
    }

    /// Expects `text` on standard error.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.err.contains(text),
            "{}: no {text:?} in {}",
            self.script,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn never_shows(self, text: &str) -> Self {
        assert!(
            !self.out.contains(text) && !self.err.contains(text),
            "{text:?} in {self:#?}"
        );
        self
    }
}
