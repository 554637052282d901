//! `ringseal completions`.

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::{context::Context, ui::Exit};

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal completions bash > ~/.local/share/bash-completion/completions/ringseal")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, cx: &Context, mut tree: clap::Command) -> Result<Exit> {
        cx.console.check_stdout_is_open()?;
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut tree, "ringseal", &mut script);
        let script = String::from_utf8_lossy(&script);
        let json = serde_json::json!({"shell": self.shell.to_string(), "script": script});
        cx.console.result(json, || script.trim_end());
        Ok(Exit::Yes)
    }
}
