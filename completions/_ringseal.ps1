
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'ringseal' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'ringseal'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'ringseal' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a key pair: NAME.key, which is secret, and NAME.pub')
            [CompletionResult]::new('key', 'key', [CompletionResultType]::ParameterValue, 'Recover a public key, or change a passphrase')
            [CompletionResult]::new('ring', 'ring', [CompletionResultType]::ParameterValue, 'Build, change and look into rings of public keys')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign files as one of a ring, without showing which')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that a member of the ring signed each file')
            [CompletionResult]::new('open', 'open', [CompletionResultType]::ParameterValue, 'Verify a pasted, signed message, and give out the message')
            [CompletionResult]::new('link', 'link', [CompletionResultType]::ParameterValue, 'Say whether one key made two signatures')
            [CompletionResult]::new('tally', 'tally', [CompletionResultType]::ParameterValue, 'Count distinct signers per message, and catch whoever signed two')
            [CompletionResult]::new('election', 'election', [CompletionResultType]::ParameterValue, 'Hold an election: questions, secret ballots by mail, and a count that anyone can check')
            [CompletionResult]::new('vote', 'vote', [CompletionResultType]::ParameterValue, 'Vote in an election: write a ballot, and print its receipt')
            [CompletionResult]::new('claim', 'claim', [CompletionResultType]::ParameterValue, 'Show later that a signature was yours')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show what a key, ring, signature, claim, tally or election file says of itself')
            [CompletionResult]::new('convert', 'convert', [CompletionResultType]::ParameterValue, 'Rewrite a key, ring, signature or claim as JSON, binary or armoured text')
            [CompletionResult]::new('falcon', 'falcon', [CompletionResultType]::ParameterValue, 'Make and aggregate Falcon-512 signatures (unaudited, not anonymous)')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;keygen' {
            [CompletionResult]::new('--scheme', '--scheme', [CompletionResultType]::ParameterName, 'The signature scheme')
            [CompletionResult]::new('--dimension', '--dimension', [CompletionResultType]::ParameterName, 'How many keys each member holds, in clsag: 1 to 16 [default: 1]')
            [CompletionResult]::new('--count', '--count', [CompletionResultType]::ParameterName, 'Make N pairs: NAME-0001 and so on')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Encrypt the key with the passphrase in this file')
            [CompletionResult]::new('--seed-file', '--seed-file', [CompletionResultType]::ParameterName, 'Restore the key whose seed, 64 hex digits, is in this file')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Insist on a passphrase, and ask for it whatever the other flags')
            [CompletionResult]::new('--no-passphrase', '--no-passphrase', [CompletionResultType]::ParameterName, 'Leave the key unencrypted, without asking')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;key' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('public', 'public', [CompletionResultType]::ParameterValue, 'Recover the public key from a secret key')
            [CompletionResult]::new('passphrase', 'passphrase', [CompletionResultType]::ParameterValue, 'Set, change or remove a secret key''s passphrase, in place')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;key;public' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write [default: standard output]')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write [default: standard output]')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ringseal;key;passphrase' {
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--new-passphrase-file', '--new-passphrase-file', [CompletionResultType]::ParameterName, 'Read the new passphrase from this file instead of asking for it')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--remove', '--remove', [CompletionResultType]::ParameterName, 'Leave the key unencrypted')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Go on though the file has other hard links, which keep the key as it was')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ringseal;key;help' {
            [CompletionResult]::new('public', 'public', [CompletionResultType]::ParameterValue, 'Recover the public key from a secret key')
            [CompletionResult]::new('passphrase', 'passphrase', [CompletionResultType]::ParameterValue, 'Set, change or remove a secret key''s passphrase, in place')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;key;help;public' {
            break
        }
        'ringseal;key;help;passphrase' {
            break
        }
        'ringseal;key;help;help' {
            break
        }
        'ringseal;ring' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Build a ring from public keys')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add members to a ring')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove members from a ring')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List a ring''s members: fingerprint and name, one a line')
            [CompletionResult]::new('contains', 'contains', [CompletionResultType]::ParameterValue, 'Say whether a ring has a member: exit 0 if so, and 1 if not')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise')
            [CompletionResult]::new('prepare', 'prepare', [CompletionResultType]::ParameterValue, 'Do a ring''s preprocessing once, in a scheme that has any')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;ring;build' {
            [CompletionResult]::new('--people', '--people', [CompletionResultType]::ParameterName, 'Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV')
            [CompletionResult]::new('--weight', '--weight', [CompletionResultType]::ParameterName, 'Take only those who have this weight in a CSV list')
            [CompletionResult]::new('--scheme', '--scheme', [CompletionResultType]::ParameterName, 'Refuse keys of any other scheme, and take other tools'' keys as keys of this one')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Take the keys in subdirectories too')
            [CompletionResult]::new('--dedupe', '--dedupe', [CompletionResultType]::ParameterName, 'Take a key that is in several files once, under its least name')
            [CompletionResult]::new('--skip-unsupported', '--skip-unsupported', [CompletionResultType]::ParameterName, 'Leave out other tools'' keys that the scheme cannot take, that have expired or that OpenSSH rejects')
            [CompletionResult]::new('--allow-several-keys', '--allow-several-keys', [CompletionResultType]::ParameterName, 'Accept several keys under one name, though that person then counts once for each')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;ring;add' {
            [CompletionResult]::new('--people', '--people', [CompletionResultType]::ParameterName, 'Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV')
            [CompletionResult]::new('--weight', '--weight', [CompletionResultType]::ParameterName, 'Take only those who have this weight in a CSV list')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Take the keys in subdirectories too')
            [CompletionResult]::new('--dedupe', '--dedupe', [CompletionResultType]::ParameterName, 'Take a key that is in several files once, under its least name')
            [CompletionResult]::new('--skip-unsupported', '--skip-unsupported', [CompletionResultType]::ParameterName, 'Leave out other tools'' keys that the scheme cannot take, that have expired or that OpenSSH rejects')
            [CompletionResult]::new('--allow-several-keys', '--allow-several-keys', [CompletionResultType]::ParameterName, 'Accept several keys under one name, though that person then counts once for each')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;ring;remove' {
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;ring;list' {
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;ring;contains' {
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ringseal;ring;check' {
            [CompletionResult]::new('--weight', '--weight', [CompletionResultType]::ParameterName, 'Take only those who have this weight in a CSV list')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--people', '--people', [CompletionResultType]::ParameterName, 'Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--recursive', '--recursive', [CompletionResultType]::ParameterName, 'Take the keys in subdirectories too')
            [CompletionResult]::new('--dedupe', '--dedupe', [CompletionResultType]::ParameterName, 'Take a key that is in several files once, under its least name')
            [CompletionResult]::new('--skip-unsupported', '--skip-unsupported', [CompletionResultType]::ParameterName, 'Leave out other tools'' keys that the scheme cannot take, that have expired or that OpenSSH rejects')
            [CompletionResult]::new('--allow-several-keys', '--allow-several-keys', [CompletionResultType]::ParameterName, 'Accept several keys under one name, though that person then counts once for each')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ringseal;ring;diff' {
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ringseal;ring;prepare' {
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The ring to write, or - for standard output')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;ring;help' {
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Build a ring from public keys')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add members to a ring')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove members from a ring')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List a ring''s members: fingerprint and name, one a line')
            [CompletionResult]::new('contains', 'contains', [CompletionResultType]::ParameterValue, 'Say whether a ring has a member: exit 0 if so, and 1 if not')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise')
            [CompletionResult]::new('prepare', 'prepare', [CompletionResultType]::ParameterValue, 'Do a ring''s preprocessing once, in a scheme that has any')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;ring;help;build' {
            break
        }
        'ringseal;ring;help;add' {
            break
        }
        'ringseal;ring;help;remove' {
            break
        }
        'ringseal;ring;help;list' {
            break
        }
        'ringseal;ring;help;contains' {
            break
        }
        'ringseal;ring;help;check' {
            break
        }
        'ringseal;ring;help;diff' {
            break
        }
        'ringseal;ring;help;prepare' {
            break
        }
        'ringseal;ring;help;help' {
            break
        }
        'ringseal;sign' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your secret key, or your private key from OpenSSH or OpenSSL')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your secret key, or your private key from OpenSSH or OpenSSL')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'A ring that holds your public key')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'A ring that holds your public key')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Link within this election, topic or day')
            [CompletionResult]::new('--link-by', '--link-by', [CompletionResultType]::ParameterName, 'Link within the ring, by key for ever, on one message, or not at all')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write the signature of one FILE, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write the signature of one FILE, or - for standard output')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--attach', '--attach', [CompletionResultType]::ParameterName, 'Write one armoured text that holds FILE (up to 4 MiB) and its signature, for `ringseal open`')
            [CompletionResult]::new('--show-tag', '--show-tag', [CompletionResultType]::ParameterName, 'Show the signature''s link tag, by which you, or whoever sees it, can find your ballot')
            [CompletionResult]::new('--lower-strength', '--lower-strength', [CompletionResultType]::ParameterName, 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;verify' {
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'The signature of one FILE, if it is not FILE.sig')
            [CompletionResult]::new('--signature', '--signature', [CompletionResultType]::ParameterName, 'The signature of one FILE, if it is not FILE.sig')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Link within this election, topic or day')
            [CompletionResult]::new('--link-by', '--link-by', [CompletionResultType]::ParameterName, 'Link within the ring, by key for ever, on one message, or not at all')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;open' {
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Link within this election, topic or day')
            [CompletionResult]::new('--link-by', '--link-by', [CompletionResultType]::ParameterName, 'Link within the ring, by key for ever, on one message, or not at all')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write the message to, or a directory for several [default: standard output, or with --json the field `text`]')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write the message to, or a directory for several [default: standard output, or with --json the field `text`]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;link' {
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Link within this election, topic or day')
            [CompletionResult]::new('--link-by', '--link-by', [CompletionResultType]::ParameterName, 'Link within the ring, by key for ever, on one message, or not at all')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'Exit 0 on this answer, and 1 on the other')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;tally' {
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'The ring of those who may vote')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'The ring of those who may vote')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Link within this election, topic or day')
            [CompletionResult]::new('--link-by', '--link-by', [CompletionResultType]::ParameterName, 'Link within the ring, by key for ever, on one message, or not at all')
            [CompletionResult]::new('--message', '--message', [CompletionResultType]::ParameterName, 'A choice of the vote, or the release to approve (repeatable); all else is invalid')
            [CompletionResult]::new('--at-least', '--at-least', [CompletionResultType]::ParameterName, 'Exit 0 exactly when one --message has this many counted signers')
            [CompletionResult]::new('--max-ballot-size', '--max-ballot-size', [CompletionResultType]::ParameterName, 'The largest FILE that a ballot may have; --message files have no limit')
            [CompletionResult]::new('--shard', '--shard', [CompletionResultType]::ParameterName, 'Check only share I of N, and print a part for --merge (needs --json)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--allow-several-keys', '--allow-several-keys', [CompletionResultType]::ParameterName, 'Accept several keys under one name, though that person then counts once for each')
            [CompletionResult]::new('--allow-invalid', '--allow-invalid', [CompletionResultType]::ParameterName, 'Do not exit 1 for invalid ballots')
            [CompletionResult]::new('--merge', '--merge', [CompletionResultType]::ParameterName, 'Add up the parts that --shard printed, trusting them')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('trustee', 'trustee', [CompletionResultType]::ParameterValue, 'Make a trustee''s keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Make an election''s file from its description, and print the digest to announce')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an election''s digest, voters, trustees and questions, or how far a box has come')
            [CompletionResult]::new('close', 'close', [CompletionResultType]::ParameterValue, 'Verify the ballots that were received, and put the valid ones in a box')
            [CompletionResult]::new('shuffle', 'shuffle', [CompletionResultType]::ParameterValue, 'As a trustee, take your layer off every ballot and shuffle them')
            [CompletionResult]::new('skip', 'skip', [CompletionResultType]::ParameterValue, 'As a trustee, help to skip one who is away or has lost her key')
            [CompletionResult]::new('receipt', 'receipt', [CompletionResultType]::ParameterValue, 'Check that your ballot is in the box, and is the one that counts')
            [CompletionResult]::new('release', 'release', [CompletionResultType]::ParameterValue, 'As a trustee, let one box be opened')
            [CompletionResult]::new('count', 'count', [CompletionResultType]::ParameterValue, 'Verify every ballot again, and count')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;election;trustee' {
            [CompletionResult]::new('--title', '--title', [CompletionResultType]::ParameterName, 'The election''s title, as its description has it')
            [CompletionResult]::new('--closes', '--closes', [CompletionResultType]::ParameterName, 'The election''s closing time, as its description has it, such as 2027-03-01T18:00:00Z')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Encrypt the key with the passphrase in this file')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--passphrase', '--passphrase', [CompletionResultType]::ParameterName, 'Insist on a passphrase, and ask for it whatever the other flags')
            [CompletionResult]::new('--no-passphrase', '--no-passphrase', [CompletionResultType]::ParameterName, 'Leave the key unencrypted, without asking')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace existing files')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;create' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--allow-several-keys', '--allow-several-keys', [CompletionResultType]::ParameterName, 'Accept several keys under one name, though that person then counts once for each')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;show' {
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'With a box: refuse it unless it is this election''s')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'With a box: refuse it unless it is this election''s')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--voters', '--voters', [CompletionResultType]::ParameterName, 'List the roll: each voter''s ring, her key''s fingerprint and her name')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;close' {
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The box to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The box to write, or - for standard output')
            [CompletionResult]::new('--shard', '--shard', [CompletionResultType]::ParameterName, 'Verify only share I of N, and print a part for --merge (needs --json)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--early', '--early', [CompletionResultType]::ParameterName, 'Close before the closing time, to see what has come. Later ballots are left out')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('--merge', '--merge', [CompletionResultType]::ParameterName, 'Put together the parts that --shard printed, trusting them')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;shuffle' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your trustee''s secret key')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your trustee''s secret key')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--box-digest', '--box-digest', [CompletionResultType]::ParameterName, 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps'' digests to check those too')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;skip' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your trustee''s secret key')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your trustee''s secret key')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--box-digest', '--box-digest', [CompletionResultType]::ParameterName, 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps'' digests to check those too')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;receipt' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your secret key')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your secret key')
            [CompletionResult]::new('--complaint', '--complaint', [CompletionResultType]::ParameterName, 'If a trustee has lost your paper, write the proof of it, to send to the others before they release')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--box-digest', '--box-digest', [CompletionResultType]::ParameterName, 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps'' digests to check those too')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('--lower-strength', '--lower-strength', [CompletionResultType]::ParameterName, 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;release' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your trustee''s secret key')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your trustee''s secret key')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--box-digest', '--box-digest', [CompletionResultType]::ParameterName, 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps'' digests to check those too')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--missing', '--missing', [CompletionResultType]::ParameterName, 'Release although exactly this many ballots gave no valid paper')
            [CompletionResult]::new('--complaint', '--complaint', [CompletionResultType]::ParameterName, 'A voter''s complaint that a shuffle lost her paper (repeatable)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;count' {
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--box-digest', '--box-digest', [CompletionResultType]::ParameterName, 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps'' digests to check those too')
            [CompletionResult]::new('--release', '--release', [CompletionResultType]::ParameterName, 'A trustee''s release of this box (repeatable)')
            [CompletionResult]::new('--lot', '--lot', [CompletionResultType]::ParameterName, 'The option that was drawn in a tie: in stv the one to exclude or transfer, else the one to seat (repeatable)')
            [CompletionResult]::new('--withdraw', '--withdraw', [CompletionResultType]::ParameterName, 'Count as if this option had not stood (repeatable)')
            [CompletionResult]::new('--complaint', '--complaint', [CompletionResultType]::ParameterName, 'A voter''s complaint that a shuffle lost her paper (repeatable)')
            [CompletionResult]::new('--html', '--html', [CompletionResultType]::ParameterName, 'Write the report as one web page')
            [CompletionResult]::new('--blt', '--blt', [CompletionResultType]::ParameterName, 'Write each ranked question''s ballots to DIR/ID.blt, for other counters')
            [CompletionResult]::new('--csv', '--csv', [CompletionResultType]::ParameterName, 'Write each question''s papers to DIR/ID.csv, for a spreadsheet')
            [CompletionResult]::new('--shard', '--shard', [CompletionResultType]::ParameterName, 'Verify only share I of N, and print a part for --merge (needs --json)')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace existing files')
            [CompletionResult]::new('--merge', '--merge', [CompletionResultType]::ParameterName, 'Put together the parts that --shard printed, trusting them')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;election;help' {
            [CompletionResult]::new('trustee', 'trustee', [CompletionResultType]::ParameterValue, 'Make a trustee''s keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Make an election''s file from its description, and print the digest to announce')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an election''s digest, voters, trustees and questions, or how far a box has come')
            [CompletionResult]::new('close', 'close', [CompletionResultType]::ParameterValue, 'Verify the ballots that were received, and put the valid ones in a box')
            [CompletionResult]::new('shuffle', 'shuffle', [CompletionResultType]::ParameterValue, 'As a trustee, take your layer off every ballot and shuffle them')
            [CompletionResult]::new('skip', 'skip', [CompletionResultType]::ParameterValue, 'As a trustee, help to skip one who is away or has lost her key')
            [CompletionResult]::new('receipt', 'receipt', [CompletionResultType]::ParameterValue, 'Check that your ballot is in the box, and is the one that counts')
            [CompletionResult]::new('release', 'release', [CompletionResultType]::ParameterValue, 'As a trustee, let one box be opened')
            [CompletionResult]::new('count', 'count', [CompletionResultType]::ParameterValue, 'Verify every ballot again, and count')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;election;help;trustee' {
            break
        }
        'ringseal;election;help;create' {
            break
        }
        'ringseal;election;help;show' {
            break
        }
        'ringseal;election;help;close' {
            break
        }
        'ringseal;election;help;shuffle' {
            break
        }
        'ringseal;election;help;skip' {
            break
        }
        'ringseal;election;help;receipt' {
            break
        }
        'ringseal;election;help;release' {
            break
        }
        'ringseal;election;help;count' {
            break
        }
        'ringseal;election;help;help' {
            break
        }
        'ringseal;vote' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your secret key')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your secret key')
            [CompletionResult]::new('-e', '-e', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election', '--election', [CompletionResultType]::ParameterName, 'The election''s file')
            [CompletionResult]::new('--election-digest', '--election-digest', [CompletionResultType]::ParameterName, 'Refuse an election whose digest is not this one, which the organiser announced')
            [CompletionResult]::new('--answer', '--answer', [CompletionResultType]::ParameterName, 'One for each question, in quotes: ''chair=Ada'', ''board=Bo>Cy'', ''site=#1,#3'', or ''dues='' to abstain')
            [CompletionResult]::new('--answers', '--answers', [CompletionResultType]::ParameterName, 'A file with one ID=ANSWER a line, which keeps the answers out of the shell''s history')
            [CompletionResult]::new('--revision', '--revision', [CompletionResultType]::ParameterName, 'Unless the ballots are shuffled: of yours, the one with the highest revision counts [default: one above your last]')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--abstain', '--abstain', [CompletionResultType]::ParameterName, 'Cast a blank ballot')
            [CompletionResult]::new('--accept-terms', '--accept-terms', [CompletionResultType]::ParameterName, 'Vote although a minority of trustees can open the ballots, or names cannot be told apart')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('--lower-strength', '--lower-strength', [CompletionResultType]::ParameterName, 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;claim' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('make', 'make', [CompletionResultType]::ParameterValue, 'Prove that your key made a signature')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that one key made a signature')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;claim;make' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The key that made it')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'The key that made it')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--statement', '--statement', [CompletionResultType]::ParameterName, 'Words of your own, up to 4,096 bytes, which the claim signs too')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The claim to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The claim to write, or - for standard output')
            [CompletionResult]::new('--passphrase-file', '--passphrase-file', [CompletionResultType]::ParameterName, 'Read the key''s passphrase from this file instead of asking for it')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form of the file written [default: json, but binary for a ring not named *.json]')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--all-in-scope', '--all-in-scope', [CompletionResultType]::ParameterName, 'Claim it even if that names all your signatures with --link-by ring (the default) or key')
            [CompletionResult]::new('--lower-strength', '--lower-strength', [CompletionResultType]::ParameterName, 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;claim;verify' {
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'The claimant''s public key as she publishes it, or her name or fingerprint in the ring')
            [CompletionResult]::new('--public-key', '--public-key', [CompletionResultType]::ParameterName, 'The claimant''s public key as she publishes it, or her name or fingerprint in the ring')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'The signature, or the signed message')
            [CompletionResult]::new('--signature', '--signature', [CompletionResultType]::ParameterName, 'The signature, or the signed message')
            [CompletionResult]::new('-r', '-r', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring', '--ring', [CompletionResultType]::ParameterName, 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)')
            [CompletionResult]::new('--ring-digest', '--ring-digest', [CompletionResultType]::ParameterName, 'Refuse a ring whose digest is not among those given (repeatable)')
            [CompletionResult]::new('--prepared-digest', '--prepared-digest', [CompletionResultType]::ParameterName, 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)')
            [CompletionResult]::new('--scope', '--scope', [CompletionResultType]::ParameterName, 'Link within this election, topic or day')
            [CompletionResult]::new('--link-by', '--link-by', [CompletionResultType]::ParameterName, 'Link within the ring, by key for ever, on one message, or not at all')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;claim;help' {
            [CompletionResult]::new('make', 'make', [CompletionResultType]::ParameterValue, 'Prove that your key made a signature')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that one key made a signature')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;claim;help;make' {
            break
        }
        'ringseal;claim;help;verify' {
            break
        }
        'ringseal;claim;help;help' {
            break
        }
        'ringseal;inspect' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;convert' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'The form to write')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'The file to write, or - for standard output')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;falcon' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign files with a Falcon-512 key (not anonymous)')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)')
            [CompletionResult]::new('aggregate', 'aggregate', [CompletionResultType]::ParameterValue, 'Replace up to 65,536 signatures with one proof (unaudited, not anonymous)')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;falcon;keygen' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace existing files')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;falcon;sign' {
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Your secret key')
            [CompletionResult]::new('--key', '--key', [CompletionResultType]::ParameterName, 'Your secret key')
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write the signature of one FILE, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write the signature of one FILE, or - for standard output')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;falcon;verify' {
            [CompletionResult]::new('-p', '-p', [CompletionResultType]::ParameterName, 'The signer''s public key')
            [CompletionResult]::new('--public-key', '--public-key', [CompletionResultType]::ParameterName, 'The signer''s public key')
            [CompletionResult]::new('-s', '-s', [CompletionResultType]::ParameterName, 'The signature of one FILE, if it is not FILE.falcon.sig')
            [CompletionResult]::new('--signature', '--signature', [CompletionResultType]::ParameterName, 'The signature of one FILE, if it is not FILE.falcon.sig')
            [CompletionResult]::new('--aggregate', '--aggregate', [CompletionResultType]::ParameterName, 'Check this aggregate against LIST')
            [CompletionResult]::new('--format-version', '--format-version', [CompletionResultType]::ParameterName, 'Refuse an aggregate of any other format. One of format 1 takes many times as long, even if it is junk')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;falcon;aggregate' {
            [CompletionResult]::new('-o', '-o', [CompletionResultType]::ParameterName, 'Where to write the aggregate, or - for standard output')
            [CompletionResult]::new('--output', '--output', [CompletionResultType]::ParameterName, 'Where to write the aggregate, or - for standard output')
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('--force', '--force', [CompletionResultType]::ParameterName, 'Replace an existing file')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help (see more with ''--help'')')
            break
        }
        'ringseal;falcon;help' {
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign files with a Falcon-512 key (not anonymous)')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)')
            [CompletionResult]::new('aggregate', 'aggregate', [CompletionResultType]::ParameterValue, 'Replace up to 65,536 signatures with one proof (unaudited, not anonymous)')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;falcon;help;keygen' {
            break
        }
        'ringseal;falcon;help;sign' {
            break
        }
        'ringseal;falcon;help;verify' {
            break
        }
        'ringseal;falcon;help;aggregate' {
            break
        }
        'ringseal;falcon;help;help' {
            break
        }
        'ringseal;completions' {
            [CompletionResult]::new('--json', '--json', [CompletionResultType]::ParameterName, 'Print every outcome as one JSON object a line')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Print nothing but errors')
            [CompletionResult]::new('--strict', '--strict', [CompletionResultType]::ParameterName, 'Take any warning for an error: print it, write no further file, and exit 2')
            [CompletionResult]::new('--allow-broken', '--allow-broken', [CompletionResultType]::ParameterName, 'Use a scheme in a way that a known attack defeats')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'ringseal;help' {
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a key pair: NAME.key, which is secret, and NAME.pub')
            [CompletionResult]::new('key', 'key', [CompletionResultType]::ParameterValue, 'Recover a public key, or change a passphrase')
            [CompletionResult]::new('ring', 'ring', [CompletionResultType]::ParameterValue, 'Build, change and look into rings of public keys')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign files as one of a ring, without showing which')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that a member of the ring signed each file')
            [CompletionResult]::new('open', 'open', [CompletionResultType]::ParameterValue, 'Verify a pasted, signed message, and give out the message')
            [CompletionResult]::new('link', 'link', [CompletionResultType]::ParameterValue, 'Say whether one key made two signatures')
            [CompletionResult]::new('tally', 'tally', [CompletionResultType]::ParameterValue, 'Count distinct signers per message, and catch whoever signed two')
            [CompletionResult]::new('election', 'election', [CompletionResultType]::ParameterValue, 'Hold an election: questions, secret ballots by mail, and a count that anyone can check')
            [CompletionResult]::new('vote', 'vote', [CompletionResultType]::ParameterValue, 'Vote in an election: write a ballot, and print its receipt')
            [CompletionResult]::new('claim', 'claim', [CompletionResultType]::ParameterValue, 'Show later that a signature was yours')
            [CompletionResult]::new('inspect', 'inspect', [CompletionResultType]::ParameterValue, 'Show what a key, ring, signature, claim, tally or election file says of itself')
            [CompletionResult]::new('convert', 'convert', [CompletionResultType]::ParameterValue, 'Rewrite a key, ring, signature or claim as JSON, binary or armoured text')
            [CompletionResult]::new('falcon', 'falcon', [CompletionResultType]::ParameterValue, 'Make and aggregate Falcon-512 signatures (unaudited, not anonymous)')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print a shell''s completion script')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'ringseal;help;keygen' {
            break
        }
        'ringseal;help;key' {
            [CompletionResult]::new('public', 'public', [CompletionResultType]::ParameterValue, 'Recover the public key from a secret key')
            [CompletionResult]::new('passphrase', 'passphrase', [CompletionResultType]::ParameterValue, 'Set, change or remove a secret key''s passphrase, in place')
            break
        }
        'ringseal;help;key;public' {
            break
        }
        'ringseal;help;key;passphrase' {
            break
        }
        'ringseal;help;ring' {
            [CompletionResult]::new('build', 'build', [CompletionResultType]::ParameterValue, 'Build a ring from public keys')
            [CompletionResult]::new('add', 'add', [CompletionResultType]::ParameterValue, 'Add members to a ring')
            [CompletionResult]::new('remove', 'remove', [CompletionResultType]::ParameterValue, 'Remove members from a ring')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'List a ring''s members: fingerprint and name, one a line')
            [CompletionResult]::new('contains', 'contains', [CompletionResultType]::ParameterValue, 'Say whether a ring has a member: exit 0 if so, and 1 if not')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not')
            [CompletionResult]::new('diff', 'diff', [CompletionResultType]::ParameterValue, 'List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise')
            [CompletionResult]::new('prepare', 'prepare', [CompletionResultType]::ParameterValue, 'Do a ring''s preprocessing once, in a scheme that has any')
            break
        }
        'ringseal;help;ring;build' {
            break
        }
        'ringseal;help;ring;add' {
            break
        }
        'ringseal;help;ring;remove' {
            break
        }
        'ringseal;help;ring;list' {
            break
        }
        'ringseal;help;ring;contains' {
            break
        }
        'ringseal;help;ring;check' {
            break
        }
        'ringseal;help;ring;diff' {
            break
        }
        'ringseal;help;ring;prepare' {
            break
        }
        'ringseal;help;sign' {
            break
        }
        'ringseal;help;verify' {
            break
        }
        'ringseal;help;open' {
            break
        }
        'ringseal;help;link' {
            break
        }
        'ringseal;help;tally' {
            break
        }
        'ringseal;help;election' {
            [CompletionResult]::new('trustee', 'trustee', [CompletionResultType]::ParameterValue, 'Make a trustee''s keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub')
            [CompletionResult]::new('create', 'create', [CompletionResultType]::ParameterValue, 'Make an election''s file from its description, and print the digest to announce')
            [CompletionResult]::new('show', 'show', [CompletionResultType]::ParameterValue, 'Show an election''s digest, voters, trustees and questions, or how far a box has come')
            [CompletionResult]::new('close', 'close', [CompletionResultType]::ParameterValue, 'Verify the ballots that were received, and put the valid ones in a box')
            [CompletionResult]::new('shuffle', 'shuffle', [CompletionResultType]::ParameterValue, 'As a trustee, take your layer off every ballot and shuffle them')
            [CompletionResult]::new('skip', 'skip', [CompletionResultType]::ParameterValue, 'As a trustee, help to skip one who is away or has lost her key')
            [CompletionResult]::new('receipt', 'receipt', [CompletionResultType]::ParameterValue, 'Check that your ballot is in the box, and is the one that counts')
            [CompletionResult]::new('release', 'release', [CompletionResultType]::ParameterValue, 'As a trustee, let one box be opened')
            [CompletionResult]::new('count', 'count', [CompletionResultType]::ParameterValue, 'Verify every ballot again, and count')
            break
        }
        'ringseal;help;election;trustee' {
            break
        }
        'ringseal;help;election;create' {
            break
        }
        'ringseal;help;election;show' {
            break
        }
        'ringseal;help;election;close' {
            break
        }
        'ringseal;help;election;shuffle' {
            break
        }
        'ringseal;help;election;skip' {
            break
        }
        'ringseal;help;election;receipt' {
            break
        }
        'ringseal;help;election;release' {
            break
        }
        'ringseal;help;election;count' {
            break
        }
        'ringseal;help;vote' {
            break
        }
        'ringseal;help;claim' {
            [CompletionResult]::new('make', 'make', [CompletionResultType]::ParameterValue, 'Prove that your key made a signature')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check that one key made a signature')
            break
        }
        'ringseal;help;claim;make' {
            break
        }
        'ringseal;help;claim;verify' {
            break
        }
        'ringseal;help;inspect' {
            break
        }
        'ringseal;help;convert' {
            break
        }
        'ringseal;help;falcon' {
            [CompletionResult]::new('keygen', 'keygen', [CompletionResultType]::ParameterValue, 'Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub')
            [CompletionResult]::new('sign', 'sign', [CompletionResultType]::ParameterValue, 'Sign files with a Falcon-512 key (not anonymous)')
            [CompletionResult]::new('verify', 'verify', [CompletionResultType]::ParameterValue, 'Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)')
            [CompletionResult]::new('aggregate', 'aggregate', [CompletionResultType]::ParameterValue, 'Replace up to 65,536 signatures with one proof (unaudited, not anonymous)')
            break
        }
        'ringseal;help;falcon;keygen' {
            break
        }
        'ringseal;help;falcon;sign' {
            break
        }
        'ringseal;help;falcon;verify' {
            break
        }
        'ringseal;help;falcon;aggregate' {
            break
        }
        'ringseal;help;completions' {
            break
        }
        'ringseal;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
