//! Asking for a passphrase or an answer on the terminal.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Write},
};

use zeroize::Zeroizing;

/// Whether a person is there to answer. Standard input alone may be the message being signed.
pub fn available() -> bool {
    io::stdin().is_terminal() || io::stderr().is_terminal()
}

/// Reads a line as it is typed. `None` if the user ended the input instead.
pub fn line(prompt: &str) -> io::Result<Option<Zeroizing<String>>> {
    let mut line = Zeroizing::new(Vec::with_capacity(4096));
    if cfg!(windows) {
        // Only the standard streams turn the console's UTF-16 into UTF-8.
        io::stderr().write_all(prompt.as_bytes())?;
        io::stdin().lock().read_until(b'\n', &mut line)?;
    } else {
        let mut terminal = File::options().read(true).write(true).open("/dev/tty")?;
        terminal.write_all(prompt.as_bytes())?;
        // A byte at a time, so that what was typed ahead stays for the next question.
        BufReader::with_capacity(1, terminal).read_until(b'\n', &mut line)?;
    }
    let text = || Zeroizing::new(String::from_utf8_lossy(&line).trim().into());
    Ok(line.ends_with(b"\n").then(text))
}

/// Reads a line without echo. `rpassword` grows its buffer as the user types, which leaves unwiped
/// copies. It also drops tabs and bytes that are not UTF-8, which a key's passphrase may hold.
#[cfg(unix)]
pub fn hidden_line(prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    use std::io::Read;

    use rustix::{
        process::{Signal, getpid, kill_process},
        termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr},
    };

    /// No terminal holds a longer line.
    const MAX_LINE: usize = 4096;

    let mut terminal = File::options().read(true).write(true).open("/dev/tty")?;
    let normal = tcgetattr(&terminal)?;
    let interrupt = normal.special_codes[SpecialCodeIndex::VINTR];
    // Ctrl-C ends the line instead of the process, so that echo can be restored first.
    let mut hidden = normal.clone();
    hidden
        .local_modes
        .remove(LocalModes::ECHO | LocalModes::ISIG);
    hidden.local_modes.insert(LocalModes::ICANON);
    hidden.special_codes[SpecialCodeIndex::VEOL] = interrupt;
    tcsetattr(&terminal, OptionalActions::Now, &hidden)?;

    let mut line = Zeroizing::new(vec![0; MAX_LINE]);
    let read = terminal
        .write_all(prompt.as_bytes())
        .and_then(|()| terminal.read(&mut line));
    tcsetattr(&terminal, OptionalActions::Now, &normal)?;
    terminal.write_all(b"\n")?;
    line.truncate(read?);
    if line.last() == Some(&interrupt) {
        drop(line);
        kill_process(getpid(), Signal::INT)?;
        return Err(io::ErrorKind::Interrupted.into());
    }
    match line.is_empty() {
        true => Err(io::ErrorKind::Interrupted.into()),
        false => Ok(line),
    }
}

#[cfg(not(unix))]
pub fn hidden_line(prompt: &str) -> io::Result<Zeroizing<Vec<u8>>> {
    Ok(Zeroizing::new(
        rpassword::prompt_password(prompt)?.into_bytes(),
    ))
}
