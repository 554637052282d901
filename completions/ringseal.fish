# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_ringseal_global_optspecs
    string join \n json q/quiet strict allow-broken h/help V/version
end

function __fish_ringseal_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_ringseal_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_ringseal_using_subcommand
    set -l cmd (__fish_ringseal_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c ringseal -n "__fish_ringseal_needs_command" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_needs_command" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_needs_command" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_needs_command" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_needs_command" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_needs_command" -s V -l version -d 'Print version'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "keygen" -d 'Make a key pair: NAME.key, which is secret, and NAME.pub'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "key" -d 'Recover a public key, or change a passphrase'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "ring" -d 'Build, change and look into rings of public keys'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "sign" -d 'Sign files as one of a ring, without showing which'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "verify" -d 'Check that a member of the ring signed each file'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "open" -d 'Verify a pasted, signed message, and give out the message'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "link" -d 'Say whether one key made two signatures'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "tally" -d 'Count distinct signers per message, and catch whoever signed two'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "election" -d 'Hold an election: questions, secret ballots by mail, and a count that anyone can check'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "vote" -d 'Vote in an election: write a ballot, and print its receipt'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "claim" -d 'Show later that a signature was yours'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "inspect" -d 'Show what a key, ring, signature, claim, tally or election file says of itself'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "convert" -d 'Rewrite a key, ring, signature or claim as JSON, binary or armoured text'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "falcon" -d 'Make and aggregate Falcon-512 signatures (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c ringseal -n "__fish_ringseal_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l scheme -d 'The signature scheme' -r -f -a "lattice\t''
compact\t''
mldsa\t''
clsag\t''
lsag\t''
dory\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l dimension -d 'How many keys each member holds, in clsag: 1 to 16 [default: 1]' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l count -d 'Make N pairs: NAME-0001 and so on' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l passphrase-file -d 'Encrypt the key with the passphrase in this file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l seed-file -d 'Restore the key whose seed, 64 hex digits, is in this file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l passphrase -d 'Insist on a passphrase, and ask for it whatever the other flags'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l no-passphrase -d 'Leave the key unencrypted, without asking'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand keygen" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -f -a "public" -d 'Recover the public key from a secret key'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -f -a "passphrase" -d 'Set, change or remove a secret key\'s passphrase, in place'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and not __fish_seen_subcommand_from public passphrase help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -s o -l output -d 'The file to write [default: standard output]' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from public" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l new-passphrase-file -d 'Read the new passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l remove -d 'Leave the key unencrypted'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -l force -d 'Go on though the file has other hard links, which keep the key as it was'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from passphrase" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "public" -d 'Recover the public key from a secret key'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "passphrase" -d 'Set, change or remove a secret key\'s passphrase, in place'
complete -c ringseal -n "__fish_ringseal_using_subcommand key; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "build" -d 'Build a ring from public keys'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "add" -d 'Add members to a ring'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "remove" -d 'Remove members from a ring'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "list" -d 'List a ring\'s members: fingerprint and name, one a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "contains" -d 'Say whether a ring has a member: exit 0 if so, and 1 if not'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "check" -d 'Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "diff" -d 'List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "prepare" -d 'Do a ring\'s preprocessing once, in a scheme that has any'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and not __fish_seen_subcommand_from build add remove list contains check diff prepare help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l people -d 'Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l weight -d 'Take only those who have this weight in a CSV list' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l scheme -d 'Refuse keys of any other scheme, and take other tools\' keys as keys of this one' -r -f -a "lattice\t''
compact\t''
mldsa\t''
clsag\t''
lsag\t''
dory\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -s o -l output -d 'The ring to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l recursive -d 'Take the keys in subdirectories too'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l dedupe -d 'Take a key that is in several files once, under its least name'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l skip-unsupported -d 'Leave out other tools\' keys that the scheme cannot take, that have expired or that OpenSSH rejects'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l allow-several-keys -d 'Accept several keys under one name, though that person then counts once for each'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from build" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l people -d 'Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l weight -d 'Take only those who have this weight in a CSV list' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -s o -l output -d 'The ring to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l recursive -d 'Take the keys in subdirectories too'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l dedupe -d 'Take a key that is in several files once, under its least name'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l skip-unsupported -d 'Leave out other tools\' keys that the scheme cannot take, that have expired or that OpenSSH rejects'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l allow-several-keys -d 'Accept several keys under one name, though that person then counts once for each'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from add" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -s o -l output -d 'The ring to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from remove" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from list" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from contains" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l weight -d 'Take only those who have this weight in a CSV list' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l people -d 'Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l recursive -d 'Take the keys in subdirectories too'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l dedupe -d 'Take a key that is in several files once, under its least name'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l skip-unsupported -d 'Leave out other tools\' keys that the scheme cannot take, that have expired or that OpenSSH rejects'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -l allow-several-keys -d 'Accept several keys under one name, though that person then counts once for each'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from check" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from diff" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -s o -l output -d 'The ring to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from prepare" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "build" -d 'Build a ring from public keys'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "add" -d 'Add members to a ring'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "remove" -d 'Remove members from a ring'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "list" -d 'List a ring\'s members: fingerprint and name, one a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "contains" -d 'Say whether a ring has a member: exit 0 if so, and 1 if not'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "check" -d 'Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "diff" -d 'List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "prepare" -d 'Do a ring\'s preprocessing once, in a scheme that has any'
complete -c ringseal -n "__fish_ringseal_using_subcommand ring; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -s k -l key -d 'Your secret key, or your private key from OpenSSH or OpenSSL' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -s r -l ring -d 'A ring that holds your public key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l scope -d 'Link within this election, topic or day' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l link-by -d 'Link within the ring, by key for ever, on one message, or not at all' -r -f -a "ring\t''
scope\t''
key\t''
message\t''
none\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -s o -l output -d 'Where to write the signature of one FILE, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l attach -d 'Write one armoured text that holds FILE (up to 4 MiB) and its signature, for `ringseal open`'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l show-tag -d 'Show the signature\'s link tag, by which you, or whoever sees it, can find your ballot'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l lower-strength -d 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand sign" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -s r -l ring -d 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -s s -l signature -d 'The signature of one FILE, if it is not FILE.sig' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l scope -d 'Link within this election, topic or day' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l link-by -d 'Link within the ring, by key for ever, on one message, or not at all' -r -f -a "ring\t''
scope\t''
key\t''
message\t''
none\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -s r -l ring -d 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l scope -d 'Link within this election, topic or day' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l link-by -d 'Link within the ring, by key for ever, on one message, or not at all' -r -f -a "ring\t''
scope\t''
key\t''
message\t''
none\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -s o -l output -d 'The file to write the message to, or a directory for several [default: standard output, or with --json the field `text`]' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand open" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -s r -l ring -d 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l scope -d 'Link within this election, topic or day' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l link-by -d 'Link within the ring, by key for ever, on one message, or not at all' -r -f -a "ring\t''
scope\t''
key\t''
message\t''
none\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l expect -d 'Exit 0 on this answer, and 1 on the other' -r -f -a "linked\t''
unlinked\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand link" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -s r -l ring -d 'The ring of those who may vote' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l scope -d 'Link within this election, topic or day' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l link-by -d 'Link within the ring, by key for ever, on one message, or not at all' -r -f -a "ring\t''
scope\t''
key\t''
message\t''
none\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l message -d 'A choice of the vote, or the release to approve (repeatable); all else is invalid' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l at-least -d 'Exit 0 exactly when one --message has this many counted signers' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l max-ballot-size -d 'The largest FILE that a ballot may have; --message files have no limit' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l shard -d 'Check only share I of N, and print a part for --merge (needs --json)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l allow-several-keys -d 'Accept several keys under one name, though that person then counts once for each'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l allow-invalid -d 'Do not exit 1 for invalid ballots'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -l merge -d 'Add up the parts that --shard printed, trusting them'
complete -c ringseal -n "__fish_ringseal_using_subcommand tally" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "trustee" -d 'Make a trustee\'s keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "create" -d 'Make an election\'s file from its description, and print the digest to announce'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "show" -d 'Show an election\'s digest, voters, trustees and questions, or how far a box has come'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "close" -d 'Verify the ballots that were received, and put the valid ones in a box'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "shuffle" -d 'As a trustee, take your layer off every ballot and shuffle them'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "skip" -d 'As a trustee, help to skip one who is away or has lost her key'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "receipt" -d 'Check that your ballot is in the box, and is the one that counts'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "release" -d 'As a trustee, let one box be opened'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "count" -d 'Verify every ballot again, and count'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and not __fish_seen_subcommand_from trustee create show close shuffle skip receipt release count help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l title -d 'The election\'s title, as its description has it' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l closes -d 'The election\'s closing time, as its description has it, such as 2027-03-01T18:00:00Z' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l passphrase-file -d 'Encrypt the key with the passphrase in this file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l passphrase -d 'Insist on a passphrase, and ask for it whatever the other flags'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l no-passphrase -d 'Leave the key unencrypted, without asking'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -l force -d 'Replace existing files'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from trustee" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -s o -l output -d 'The file to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -l allow-several-keys -d 'Accept several keys under one name, though that person then counts once for each'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from create" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -s e -l election -d 'With a box: refuse it unless it is this election\'s' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -l voters -d 'List the roll: each voter\'s ring, her key\'s fingerprint and her name'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from show" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -s o -l output -d 'The box to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l shard -d 'Verify only share I of N, and print a part for --merge (needs --json)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l early -d 'Close before the closing time, to see what has come. Later ballots are left out'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -l merge -d 'Put together the parts that --shard printed, trusting them'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from close" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -s k -l key -d 'Your trustee\'s secret key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l box-digest -d 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps\' digests to check those too' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -s o -l output -d 'The file to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from shuffle" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -s k -l key -d 'Your trustee\'s secret key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l box-digest -d 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps\' digests to check those too' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -s o -l output -d 'The file to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from skip" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -s k -l key -d 'Your secret key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l complaint -d 'If a trustee has lost your paper, write the proof of it, to send to the others before they release' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l box-digest -d 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps\' digests to check those too' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -l lower-strength -d 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from receipt" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -s k -l key -d 'Your trustee\'s secret key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l box-digest -d 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps\' digests to check those too' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -s o -l output -d 'The file to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l missing -d 'Release although exactly this many ballots gave no valid paper' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l complaint -d 'A voter\'s complaint that a shuffle lost her paper (repeatable)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from release" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l box-digest -d 'Refuse a box whose digest is not this one, which was announced; repeat it with earlier steps\' digests to check those too' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l release -d 'A trustee\'s release of this box (repeatable)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l lot -d 'The option that was drawn in a tie: in stv the one to exclude or transfer, else the one to seat (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l withdraw -d 'Count as if this option had not stood (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l complaint -d 'A voter\'s complaint that a shuffle lost her paper (repeatable)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l html -d 'Write the report as one web page' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l blt -d 'Write each ranked question\'s ballots to DIR/ID.blt, for other counters' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l csv -d 'Write each question\'s papers to DIR/ID.csv, for a spreadsheet' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l shard -d 'Verify only share I of N, and print a part for --merge (needs --json)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l force -d 'Replace existing files'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -l merge -d 'Put together the parts that --shard printed, trusting them'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from count" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "trustee" -d 'Make a trustee\'s keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "create" -d 'Make an election\'s file from its description, and print the digest to announce'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "show" -d 'Show an election\'s digest, voters, trustees and questions, or how far a box has come'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "close" -d 'Verify the ballots that were received, and put the valid ones in a box'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "shuffle" -d 'As a trustee, take your layer off every ballot and shuffle them'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "skip" -d 'As a trustee, help to skip one who is away or has lost her key'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "receipt" -d 'Check that your ballot is in the box, and is the one that counts'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "release" -d 'As a trustee, let one box be opened'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "count" -d 'Verify every ballot again, and count'
complete -c ringseal -n "__fish_ringseal_using_subcommand election; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -s k -l key -d 'Your secret key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -s e -l election -d 'The election\'s file' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l election-digest -d 'Refuse an election whose digest is not this one, which the organiser announced' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l answer -d 'One for each question, in quotes: \'chair=Ada\', \'board=Bo>Cy\', \'site=#1,#3\', or \'dues=\' to abstain' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l answers -d 'A file with one ID=ANSWER a line, which keeps the answers out of the shell\'s history' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l revision -d 'Unless the ballots are shuffled: of yours, the one with the highest revision counts [default: one above your last]' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -s o -l output -d 'The file to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l abstain -d 'Cast a blank ballot'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l accept-terms -d 'Vote although a minority of trustees can open the ballots, or names cannot be told apart'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -l lower-strength -d 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever'
complete -c ringseal -n "__fish_ringseal_using_subcommand vote" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -f -a "make" -d 'Prove that your key made a signature'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -f -a "verify" -d 'Check that one key made a signature'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and not __fish_seen_subcommand_from make verify help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -s k -l key -d 'The key that made it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -s r -l ring -d 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l statement -d 'Words of your own, up to 4,096 bytes, which the claim signs too' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -s o -l output -d 'The claim to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l passphrase-file -d 'Read the key\'s passphrase from this file instead of asking for it' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l format -d 'The form of the file written [default: json, but binary for a ring not named *.json]' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l all-in-scope -d 'Claim it even if that names all your signatures with --link-by ring (the default) or key'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l lower-strength -d 'Sign with an ML-DSA-65 or -87 key, which lowers it to NIST category 1 for ever'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from make" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -s p -l public-key -d 'The claimant\'s public key as she publishes it, or her name or fingerprint in the ring' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -s s -l signature -d 'The signature, or the signed message' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -s r -l ring -d 'The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l ring-digest -d 'Refuse a ring whose digest is not among those given (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l prepared-digest -d 'Trust the prepared ring that has this prepared digest, and refuse any other (repeatable)' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l scope -d 'Link within this election, topic or day' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l link-by -d 'Link within the ring, by key for ever, on one message, or not at all' -r -f -a "ring\t''
scope\t''
key\t''
message\t''
none\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from help" -f -a "make" -d 'Prove that your key made a signature'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from help" -f -a "verify" -d 'Check that one key made a signature'
complete -c ringseal -n "__fish_ringseal_using_subcommand claim; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand inspect" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand inspect" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand inspect" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand inspect" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand inspect" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -l format -d 'The form to write' -r -f -a "json\t''
binary\t''
armor\t''"
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -s o -l output -d 'The file to write, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand convert" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -f -a "keygen" -d 'Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -f -a "sign" -d 'Sign files with a Falcon-512 key (not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -f -a "verify" -d 'Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -f -a "aggregate" -d 'Replace up to 65,536 signatures with one proof (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and not __fish_seen_subcommand_from keygen sign verify aggregate help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from keygen" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from keygen" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from keygen" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from keygen" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from keygen" -l force -d 'Replace existing files'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from keygen" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -s k -l key -d 'Your secret key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -s o -l output -d 'Where to write the signature of one FILE, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from sign" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -s p -l public-key -d 'The signer\'s public key' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -s s -l signature -d 'The signature of one FILE, if it is not FILE.falcon.sig' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -l aggregate -d 'Check this aggregate against LIST' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -l format-version -d 'Refuse an aggregate of any other format. One of format 1 takes many times as long, even if it is junk' -r
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from verify" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -s o -l output -d 'Where to write the aggregate, or - for standard output' -r -F
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -l force -d 'Replace an existing file'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from aggregate" -s h -l help -d 'Print help (see more with \'--help\')'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from help" -f -a "keygen" -d 'Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from help" -f -a "sign" -d 'Sign files with a Falcon-512 key (not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from help" -f -a "verify" -d 'Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from help" -f -a "aggregate" -d 'Replace up to 65,536 signatures with one proof (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand falcon; and __fish_seen_subcommand_from help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand completions" -l json -d 'Print every outcome as one JSON object a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand completions" -s q -l quiet -d 'Print nothing but errors'
complete -c ringseal -n "__fish_ringseal_using_subcommand completions" -l strict -d 'Take any warning for an error: print it, write no further file, and exit 2'
complete -c ringseal -n "__fish_ringseal_using_subcommand completions" -l allow-broken -d 'Use a scheme in a way that a known attack defeats'
complete -c ringseal -n "__fish_ringseal_using_subcommand completions" -s h -l help -d 'Print help'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "keygen" -d 'Make a key pair: NAME.key, which is secret, and NAME.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "key" -d 'Recover a public key, or change a passphrase'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "ring" -d 'Build, change and look into rings of public keys'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "sign" -d 'Sign files as one of a ring, without showing which'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "verify" -d 'Check that a member of the ring signed each file'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "open" -d 'Verify a pasted, signed message, and give out the message'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "link" -d 'Say whether one key made two signatures'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "tally" -d 'Count distinct signers per message, and catch whoever signed two'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "election" -d 'Hold an election: questions, secret ballots by mail, and a count that anyone can check'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "vote" -d 'Vote in an election: write a ballot, and print its receipt'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "claim" -d 'Show later that a signature was yours'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "inspect" -d 'Show what a key, ring, signature, claim, tally or election file says of itself'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "convert" -d 'Rewrite a key, ring, signature or claim as JSON, binary or armoured text'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "falcon" -d 'Make and aggregate Falcon-512 signatures (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "completions" -d 'Print a shell\'s completion script'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and not __fish_seen_subcommand_from keygen key ring sign verify open link tally election vote claim inspect convert falcon completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "public" -d 'Recover the public key from a secret key'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from key" -f -a "passphrase" -d 'Set, change or remove a secret key\'s passphrase, in place'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "build" -d 'Build a ring from public keys'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "add" -d 'Add members to a ring'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "remove" -d 'Remove members from a ring'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "list" -d 'List a ring\'s members: fingerprint and name, one a line'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "contains" -d 'Say whether a ring has a member: exit 0 if so, and 1 if not'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "check" -d 'Build a ring of people again, and compare: exit 0 if it is the same, names too, and 1 if not'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "diff" -d 'List who joined, left, was renamed or has a new key: exit 0 if nothing differs, and 1 otherwise'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from ring" -f -a "prepare" -d 'Do a ring\'s preprocessing once, in a scheme that has any'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "trustee" -d 'Make a trustee\'s keys for one election: NAME.trustee.key, which is secret, and NAME.trustee.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "create" -d 'Make an election\'s file from its description, and print the digest to announce'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "show" -d 'Show an election\'s digest, voters, trustees and questions, or how far a box has come'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "close" -d 'Verify the ballots that were received, and put the valid ones in a box'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "shuffle" -d 'As a trustee, take your layer off every ballot and shuffle them'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "skip" -d 'As a trustee, help to skip one who is away or has lost her key'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "receipt" -d 'Check that your ballot is in the box, and is the one that counts'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "release" -d 'As a trustee, let one box be opened'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from election" -f -a "count" -d 'Verify every ballot again, and count'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from claim" -f -a "make" -d 'Prove that your key made a signature'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from claim" -f -a "verify" -d 'Check that one key made a signature'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from falcon" -f -a "keygen" -d 'Make a Falcon-512 key pair: NAME.falcon.key, which is secret, and NAME.falcon.pub'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from falcon" -f -a "sign" -d 'Sign files with a Falcon-512 key (not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from falcon" -f -a "verify" -d 'Check Falcon-512 signatures, or an aggregate of them (unaudited, not anonymous)'
complete -c ringseal -n "__fish_ringseal_using_subcommand help; and __fish_seen_subcommand_from falcon" -f -a "aggregate" -d 'Replace up to 65,536 signatures with one proof (unaudited, not anonymous)'
