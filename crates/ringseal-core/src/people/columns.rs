//! What a spreadsheet's header calls the columns that matter.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    FirstName,
    LastName,
    Email,
    Key,
    Weight,
}

/// In lower case, without accents, spaces and punctuation.
const SPELLINGS: [(Column, &str); 6] = [
    (
        Column::Name,
        "name fullname displayname completename firstandlastname nameandsurname member voter \
         person nom nomcomplet naam nombrecompleto nomecompleto",
    ),
    (
        Column::FirstName,
        "firstname first givenname givennames forename forenames fname vorname prenom voornaam \
         nombre nome",
    ),
    (
        Column::LastName,
        "lastname last surname familyname lname nachname familienname nomdefamille achternaam \
         apellido apellidos cognome sobrenome",
    ),
    (
        Column::Email,
        "email mail emailaddress mailaddress emailid emailvalue emailadresse mailadresse \
         emailadres courriel adresseemail adressemail correo correoelectronico",
    ),
    (
        Column::Key,
        "key publickey pubkey ringsealkey ringsealpublickey schlussel offentlicherschlussel cle \
         clepublique clave clavepublica",
    ),
    (
        Column::Weight,
        "weight weighting votingweight voteweight votingpower votes numberofvotes shares gewicht \
         stimmgewicht stimmen poids voix peso votos",
    ),
];

/// Words that a form puts before a column's name, as in "What is your name?".
const LEADING: &str = "what whats is s please enter paste your member members voter voters \
                       primary preferred work home personal";
const MAX_LEADING: usize = 16;

impl Column {
    pub fn named(header: &str) -> Option<Self> {
        // A remark follows, as in "Name (required)".
        let header = header.split(['(', '[']).next()?.nfkd();
        let plain: String = header.filter(|c| !is_combining_mark(*c)).collect();
        let plain = plain.to_lowercase();
        let words = plain.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let is_leading = |word: &&&str| LEADING.split(' ').any(|leading| leading == **word);
        let leading = words
            .iter()
            .take(MAX_LEADING)
            .take_while(is_leading)
            .count();
        (0..=leading).find_map(|skipped| Self::spelt(&words[skipped..].concat()))
    }

    fn spelt(word: &str) -> Option<Self> {
        // Only addresses are numbered, as in "Email 2". "Member 2" is somebody else.
        let unnumbered = word.replace(|c: char| c.is_ascii_digit(), "");
        let found = SPELLINGS.iter().find(|(column, spellings)| {
            let word = if *column == Self::Email {
                &unnumbered
            } else {
                word
            };
            spellings.split(' ').any(|spelling| spelling == word)
        });
        found.map(|(column, _)| *column)
    }

    pub fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }
}

#[cfg(test)]
mod tests {
    use super::{Column::*, *};

    #[test]
    fn the_usual_spellings_are_known_and_other_columns_are_not_taken_for_them() {
        for (header, column) in [
            (" NAME ", Some(Name)),
            ("Member", Some(Name)),
            ("Member's name", Some(Name)),
            ("What is your full name? *", Some(Name)),
            ("Name (required)", Some(Name)),
            ("first_name", Some(FirstName)),
            ("Prénom", Some(FirstName)),
            ("LastName", Some(LastName)),
            ("E-Mail-Adresse", Some(Email)),
            ("E-mail 1 - Value", Some(Email)),
            ("Paste your public key", Some(Key)),
            ("Voting weight", Some(Weight)),
            ("Member ID", None),
            ("Member 2", None),
            ("Members", None),
            ("Company name", None),
            ("Emergency contact email", None),
            ("Address", None),
            ("", None),
        ] {
            assert_eq!(Column::named(header), column, "{header}");
        }
    }
}
