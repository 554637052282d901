//! The parts of one mail, decoded one at a time.
//!
//! `mailparse` reads the headers and decodes the bodies. The walk over the parts is ours, since its
//! own needs the whole mail in memory, and bounds neither the parts nor the headers.

use mailparse::{
    MailAddr, MailHeader, MailHeaderMap, ParsedContentType, addrparse_header, body::Body,
    parse_content_disposition, parse_content_type, parse_headers,
};

use super::{
    html,
    mailbox::{Lines, field_name, is_mail},
    pasted::{Origin, Search},
};
use crate::error::{Error, Result};

const MAX_MAIL_LEN: u64 = 256 << 20;
/// The longest signed message fits, armoured and then in base64 again.
const MAX_PART_LEN: usize = 8 << 20;
const MAX_PARTS: usize = 1000;
const MAX_DEPTH: usize = 16;
/// The only fields that are read. Of each header, they may have [`MAX_FIELDS_LEN`] bytes together.
const FIELDS: [&str; 4] = [
    "From",
    "Content-Type",
    "Content-Transfer-Encoding",
    "Content-Disposition",
];
const MAX_FIELDS_LEN: usize = 8 << 10;

/// Searches the mail at whose header `lines` stands, and gives its sender's address.
pub fn search(lines: &mut Lines, search: &mut Search) -> Result<Option<String>> {
    let mut walk = Walk {
        end: lines.offset + MAX_MAIL_LEN,
        lines,
        search,
        boundaries: Vec::new(),
        parts: &mut 0,
        held: 0,
    };
    let header = walk.header()?;
    let fields = fields_of(&header)?;
    walk.body(&fields, Nesting::default())?;
    Ok(sender(&fields))
}

fn fields_of(header: &[u8]) -> Result<Vec<MailHeader<'_>>> {
    let parsed = parse_headers(header).map_err(|_| Error::malformed("a mail's header is damaged"));
    Ok(parsed?.0)
}

fn sender(fields: &[MailHeader]) -> Option<String> {
    let addresses = addrparse_header(fields.get_first_header("From")?).ok()?;
    match addresses.first()? {
        MailAddr::Single(mailbox) => Some(mailbox.addr.trim().to_lowercase()),
        MailAddr::Group(_) => None,
    }
}

/// What a part lies within.
#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    is_forwarded: bool,
    /// In a digest, a part that does not give its type is a mail.
    is_in_digest: bool,
}

impl Nesting {
    fn forwarded(self) -> Self {
        Self {
            is_forwarded: true,
            is_in_digest: false,
            ..self
        }
    }
}

struct Walk<'w, 'a> {
    lines: &'w mut Lines<'a>,
    search: &'w mut Search,
    /// The offset at which the mail is too large.
    end: u64,
    /// Of the multiparts that are open, each with its two dashes.
    boundaries: Vec<String>,
    parts: &'w mut usize,
    /// The bytes of the attached mails that this walk lies within.
    held: usize,
}

impl Walk<'_, '_> {
    fn advance(&mut self) -> Result<()> {
        if self.lines.offset > self.end {
            return Err(Error::Limit("the mail is larger than the limit of 256 MiB"));
        }
        self.lines.advance()
    }

    /// Which open multipart this line is a boundary of, and whether it is the last.
    fn boundary(&self) -> Option<(usize, bool)> {
        let line = &self.lines.line[..];
        let line = (self.lines.starts_line && line.starts_with(b"--")).then_some(line)?;
        let mut open = self.boundaries.iter().enumerate().rev();
        open.find_map(|(level, boundary)| {
            let rest = line.strip_prefix(boundary.as_bytes())?.trim_ascii();
            matches!(rest, b"" | b"--").then_some((level, rest == b"--"))
        })
    }

    fn part_has_ended(&self) -> bool {
        self.lines.mail_has_ended() || self.boundary().is_some()
    }

    /// Goes past a header, and gives the lines of its [`FIELDS`].
    fn header(&mut self) -> Result<Vec<u8>> {
        let (mut kept, mut is_wanted) = (Vec::new(), false);
        while !self.part_has_ended() {
            let line = &self.lines.line[..];
            match field_name(line) {
                _ if !self.lines.starts_line => {}
                _ if matches!(line, b"\n" | b"\r\n") => return self.advance().map(|()| kept),
                Some(name) => {
                    is_wanted = (FIELDS.iter()).any(|f| f.as_bytes().eq_ignore_ascii_case(name));
                }
                None if matches!(line, [b' ' | b'\t', ..]) => {}
                None => break,
            }
            kept.extend(if is_wanted { line } else { &[] });
            if kept.len() > MAX_FIELDS_LEN {
                return Err(Error::Limit(
                    "a header of the mail is longer than the limit of 8 KiB",
                ));
            }
            self.advance()?;
        }
        Ok(kept)
    }

    /// Goes past a part's content, and gives it unless it has more than `most` bytes.
    fn content(&mut self, most: usize) -> Result<Option<Vec<u8>>> {
        let mut content = Some(Vec::new());
        while !self.part_has_ended() {
            content = content.filter(|kept| kept.len() + self.lines.line.len() <= most);
            if let Some(kept) = &mut content {
                kept.try_reserve(self.lines.line.len())?;
                kept.extend(&self.lines.line);
            }
            self.advance()?;
        }
        // The line end before a boundary belongs to the boundary.
        if let Some(kept) = content.as_mut().filter(|_| self.boundary().is_some()) {
            kept.pop();
            kept.pop_if(|byte| *byte == b'\r');
        }
        Ok(content)
    }

    fn part(&mut self, mut nesting: Nesting) -> Result<()> {
        (*self.parts, nesting.depth) = (*self.parts + 1, nesting.depth + 1);
        if *self.parts > MAX_PARTS || nesting.depth > MAX_DEPTH {
            return Err(Error::Limit(
                "the mail is over the limit of 1,000 parts, nested 16 deep",
            ));
        }
        let header = self.header()?;
        self.body(&fields_of(&header)?, nesting)
    }

    fn body(&mut self, fields: &[MailHeader], mut nesting: Nesting) -> Result<()> {
        let content_type = match fields.get_first_value("Content-Type") {
            Some(value) => parse_content_type(&value),
            None if nesting.is_in_digest => parse_content_type("message/rfc822"),
            None => ParsedContentType::default(),
        };
        let encoding = transfer_encoding(fields);
        let is_encoded = matches!(encoding.as_deref(), Some("base64" | "quoted-printable"));
        match content_type.mimetype.split_once('/').unwrap_or_default() {
            ("multipart", subtype) if let Some(boundary) = content_type.params.get("boundary") => {
                nesting.is_in_digest = subtype == "digest";
                self.multipart(boundary, nesting)
            }
            ("message", "rfc822" | "global") if !is_encoded => self.part(nesting.forwarded()),
            ("image" | "audio" | "video", _) => self.content(0).map(drop),
            _ => self.leaf(fields, &content_type, nesting),
        }
    }

    fn multipart(&mut self, boundary: &str, nesting: Nesting) -> Result<()> {
        let level = self.boundaries.len();
        self.boundaries.push(format!("--{boundary}"));
        // Where the boundaries were lost, all of the text comes before the first.
        self.leaf(&[], &ParsedContentType::default(), nesting)?;
        while self.boundary() == Some((level, false)) {
            self.advance()?;
            self.part(nesting)?;
        }
        self.boundaries.pop();
        self.content(0).map(drop)
    }

    fn leaf(
        &mut self,
        fields: &[MailHeader],
        content_type: &ParsedContentType,
        nesting: Nesting,
    ) -> Result<()> {
        let is_text = content_type.mimetype.starts_with("text/");
        let is_forwarded = content_type.mimetype.starts_with("message/");
        let Some(content) = self.content(MAX_PART_LEN)? else {
            // Any other large attachment is none of ours.
            let refusal = "a text or an attached mail is larger than the limit of 8 MiB";
            if is_text || is_forwarded {
                self.search.note(Error::Limit(refusal), false);
            }
            return Ok(());
        };
        let decoded = match Body::new(&content, content_type, &transfer_encoding(fields)) {
            Body::Base64(body) | Body::QuotedPrintable(body) => Some(body.get_decoded()),
            _ => None,
        };
        let Ok(content) = decoded.unwrap_or(Ok(content)) else {
            let damaged = Error::malformed("a part of the mail is damaged or cut off");
            self.search.note(damaged, nesting.is_forwarded);
            return Ok(());
        };
        let is_named = has_file_name(fields, content_type);
        if (is_forwarded || is_named) && is_mail(&content) {
            return self.attached_mails(&content, nesting);
        }
        let origin = Origin {
            is_quoted: nesting.is_forwarded,
            is_html: content_type.mimetype == "text/html",
            attachment: (is_named || !is_text).then_some(&content),
        };
        match is_text {
            _ if self.search.take_whole(&content, origin)? => Ok(()),
            true => (self.search).text(text_of(&content, content_type)?.as_bytes(), origin),
            false => self.search.text(&content, origin),
        }
    }

    fn attached_mails(&mut self, content: &[u8], nesting: Nesting) -> Result<()> {
        let held = self.held + content.len();
        if held > 2 * MAX_PART_LEN {
            return Err(Error::Limit(
                "the mails attached within each other are over the limit of 16 MiB",
            ));
        }
        let mut walk = Walk {
            lines: &mut Lines::new(Box::new(content), 0)?,
            search: self.search,
            end: MAX_MAIL_LEN,
            boundaries: Vec::new(),
            parts: self.parts,
            held,
        };
        while walk.lines.enter_mail()? {
            walk.part(nesting.forwarded())?;
            walk.lines.leave_mail()?;
        }
        Ok(())
    }
}

fn transfer_encoding(fields: &[MailHeader]) -> Option<String> {
    let encoding = fields.get_first_value("Content-Transfer-Encoding")?;
    Some(encoding.trim().to_lowercase())
}

fn has_file_name(fields: &[MailHeader], content_type: &ParsedContentType) -> bool {
    let disposition = fields.get_first_value("Content-Disposition");
    let disposition = parse_content_disposition(&disposition.unwrap_or_default());
    disposition.params.contains_key("filename") || content_type.params.contains_key("name")
}

/// A text part in UTF-8, without HTML's tags, and with the lines that `format=flowed` broke joined.
fn text_of(content: &[u8], content_type: &ParsedContentType) -> Result<String> {
    let Body::SevenBit(body) = Body::new(content, content_type, &None) else {
        unreachable!("a body without a transfer encoding is plain");
    };
    let text = (body.get_as_string()).map_err(|_| Error::malformed("a mail's text is damaged"))?;
    let says = |name, value| {
        let given = content_type.params.get(name);
        given.is_some_and(|given: &String| given.eq_ignore_ascii_case(value))
    };
    match &*content_type.mimetype {
        "text/html" => html::text_of(&text),
        _ if says("format", "flowed") => Ok(unflowed(&text, says("delsp", "yes"))),
        _ => Ok(text),
    }
}

/// A line that ends in a space goes on in the next, if that is quoted as deeply (RFC 3676).
fn unflowed(text: &str, deletes_space: bool) -> String {
    let (mut joined, mut open_marks) = (String::new(), None);
    for line in text.lines() {
        let (marks, words) = line.split_at(line.len() - line.trim_start_matches('>').len());
        if open_marks != Some(marks) {
            joined.extend(["\n", marks]);
        }
        let words = words.strip_prefix(' ').unwrap_or(words);
        let flowing = words.strip_suffix(' ').filter(|words| *words != "--");
        joined.push_str(flowing.filter(|_| deletes_space).unwrap_or(words));
        open_marks = flowing.map(|_| marks);
    }
    joined
}
