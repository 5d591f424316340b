//! The causes of errors, in English.

use crate::error::{Error, Expected, FileKind, Subject};

pub fn error(problem: &Error) -> String {
    match problem {
        // Where
        Error::Within{place, cause} => format!("{place}: {cause}", cause = error(cause)),
        Error::About{name, cause} => format!("{name} {cause}", cause = error(cause)),
        Error::AtLine{line, cause} => format!("line {line}: {cause}", cause = error(cause)),
        Error::InEntry{list, number, cause} => format!("{list} entry {number}: {cause}", cause = error(cause)),
        Error::OnPage{page, cause} => format!("page {page} of the fumen {cause}", cause = error(cause)),
        Error::CannotRead{name, cause} => format!("cannot read {name}: {cause}", cause = error(cause)),
        Error::CannotWrite{name, cause} => format!("cannot write {name}: {cause}", cause = error(cause)),

        // The system
        Error::System { .. } if problem.is_lack_of_room() => "the storage is full".into(),
        Error::System{detail, ..} => detail.clone(),
        Error::NoHome => "there is no home folder; set FANGKUAI_HOME".into(),
        Error::Cancelled => "it was cancelled".into(),
        Error::NoLongerThere => "it is no longer there".into(),
        Error::WouldReplace(what) => format!("another kind of file has this name, and was left as it is. Choose another name. About that file: {}", error(what)),
        Error::NotInAFolder => "it is not a file in a folder that exists".into(),
        Error::NoDisplay => "there is no display to open a window on; to play here instead, run: fangkuai terminal --tty".into(),
        Error::NoTextForm(edition) => format!("{edition} has no text form; --tty plays console, terminal and duel"),
        Error::NeedsTerminal => "--tty needs a terminal, and the output is not one".into(),
        Error::NoOpenGl => "the window cannot be opened, because OpenGL is missing or does not work; to play here instead, run: fangkuai terminal --tty".into(),

        // Text and JSON
        Error::Empty => "it is empty".into(),
        Error::NotUtf8{line} => format!("line {line} is not UTF-8 text"),
        Error::HasZeroBytes => "it has zero bytes, so it is either not text, or UTF-16 with no byte-order mark; save it as UTF-8".into(),
        Error::LineNotUtf8 => "the line is not UTF-8 text".into(),
        Error::LineTooLong => "the line is over 16 MiB".into(),
        Error::NotJson{line, column} => format!("not valid JSON at {}", place(*line, *column)),
        Error::JsonCutShort{line, column} => format!("the JSON is cut short at {}", place(*line, *column)),
        Error::NotAnObject => "expected a JSON object, in { }".into(),
        Error::BadFields(detail) => detail.clone(),
        Error::Missing(name) => format!("{name} is missing"),
        Error::MustBe(wanted) => format!("must be {expected}", expected = expected(*wanted)),
        Error::MustBeNot{expected: wanted, found} => format!("must be {expected}, not {found}", expected = expected(*wanted)),
        Error::IsNot{found, expected: wanted} => format!("{found} is not {expected}", expected = expected(*wanted)),
        Error::Negative => "cannot be negative".into(),
        Error::Unknown{subject: what, name, choices} => format!("unknown {subject} {name}: choose from {choices}", subject = subject(*what)),
        Error::Newer{version, known} => format!("it is from a newer Fangkuai (format version {version}; this one reads {known})"),
        Error::BelongsElsewhere(kind) => where_it_belongs(*kind).into(),
        Error::NotOurs => "it is not a fumen, a replay or a link that Fangkuai can open".into(),
        Error::IsCutShort => "it is cut short; download or copy it again".into(),
        Error::IsDamaged => "it is cut short or damaged; download or copy it again".into(),
        Error::IsDamagedAt { line, column } => format!("it is damaged at line {line}, column {column}"),
        Error::FolderRefused => "the browser does not let a page read this folder when it is dropped; choose it with Open a folder, in the library, or drop the files that are in it".into(),
        Error::NothingToReport => "none of the files holds a match, so there is no report".into(),
        Error::NoFiles => "there are no files in it".into(),
        Error::TooManyFiles(max) => format!("there are more than {max} files; give them in parts"),
        Error::ZipTooBig => "a zip may be 512 MiB at most, and 4 GiB when it is unpacked".into(),
        Error::ZipInAZip => "it is a zip inside a zip; unpack the outer one first".into(),
        Error::ZipIsLocked => "the zip has a password, or is packed in an unusual way; unpack it first".into(),
        Error::LibraryFull(max) => format!("the library already has {max} imported games, which is its limit"),
        Error::TetrioAddress => "This is the address of a replay, not the replay. Open the address in TETR.IO, choose Download replay, and give Fangkuai the .ttrm or .ttr file".into(),
        Error::JstrisAddress => "This is the address of a replay, not the replay. Open the address in Jstris, copy the long text in the box under the player, and paste it here, or download it as a file".into(),
        Error::NoNames => "a game played here has no names; choose with --player".into(),

        // Sim lines and replays
        Error::ReplayTooBig => "it is over the 16 MiB that a replay may be".into(),
        Error::TooLongToRecord => "the game is too long to record: a replay holds 24 hours and 16 MiB".into(),
        Error::NotAReplay => "it has no keys, so it is not a replay".into(),
        Error::KeysLeadElsewhere(field) => format!("playing it again does not give the {field} that it records"),
        Error::MovesWithKeys => "moves cannot go with keys: give one or the other".into(),
        Error::KeysNeedUntil => "keys need until, the time at which to stop".into(),
        Error::UntilTooLate(max) => format!("until is over 24 hours ({max} ms)"),
        Error::PressTooEarly(press) => format!("the press at {press} is before the game starts"),
        Error::ReleaseBeforePress{release, press} => format!("the release at {release} is before its press at {press}"),
        Error::NoSuchMove{edition, letter, moves} => format!("{edition} has no move {letter}: its moves are {moves}"),
        Error::NoSuchMode{edition, mode} => format!("{edition} has no mode {mode}"),
        Error::EditionLacksPiece{edition, piece} => format!("{edition} has no piece {piece}"),
        Error::NoHold(edition) => format!("{edition} has no hold"),
        Error::NoRuleSets(edition) => format!("{edition} has no rule sets. Only modern has"),
        Error::NoRanks(edition) => format!("{edition} has no ranked bots. Only modern has"),
        Error::NoGarbage(edition) => format!("{edition} has no garbage"),
        Error::RivalNeedsTwoSeats => "rival_keys need duel, or modern with mode versus".into(),
        Error::TooManyRows{rows, edition, max} => format!("board has too many rows: {rows}, and {edition} holds {max}"),
        Error::WrongWidth{row, cells, edition, width} => format!("board row {row} has the wrong width: {cells} cells, and {edition} is {width} wide"),
        Error::BadCell{row, mark} => format!("board row {row} has {mark}, which is neither . nor #"),
        Error::NegativeCount => "the count cannot be negative".into(),
        Error::ColumnOutside{column, last} => format!("column {column} is outside the well (0 to {last})"),

        // Links and fumen
        Error::LinkHasNoReplay => "the link holds no replay".into(),
        Error::LinkDamaged => "the link is cut short or damaged".into(),
        Error::LinkTooBig => "the link holds more than the 16 MiB that a replay may be".into(),
        Error::NotAFumen => "this is not a fumen: it should start with v115@".into(),
        Error::FumenTooBig => "the fumen is over 1 MiB".into(),
        Error::TooManyPages(max) => format!("the fumen has over {max} pages"),
        Error::FumenNeedsModern => "only a modern game can be written as a fumen".into(),
        Error::PageCutShort => "is cut short".into(),
        Error::PageHasBadDigit(digit) => format!("has {digit}, which fumen does not use"),
        Error::PageHasPieceOutside => "has a piece outside the field".into(),
        Error::PageHasTooManyCells => "has too many cells".into(),
        Error::PageHasBadCell => "has a cell of no colour".into(),
        Error::FumenTooHigh(rows) => format!("its board is {rows} rows high, so the first piece cannot enter the well"),

        // The bot protocol
        Error::MessageHasNoType => "a message must be an object with a type".into(),
        Error::NoGameStarted => "no game has been started".into(),
        Error::NoSuchPiece(name) => format!("there is no piece {name}"),
        Error::ProtocolBoardSize => "board must be 40 rows of 10 cells".into(),
        Error::DoesNotFit{piece, x, y} => format!("{piece} does not fit at x {x}, y {y}"),
        Error::QueueIsEmpty => "the queue is empty".into(),
        Error::OutOfReach(piece) => format!("{piece} is neither falling nor within reach of hold"),

        // Settings and starting options
        Error::SettingsTooBig => "it is over 256 KiB".into(),
        Error::NotToml{line} => format!("it is not TOML, from line {line}"),
        Error::SomeLinesNotToml => "it has lines that are not TOML".into(),
        Error::BrokenLine{line, detail} => format!("{line} cannot be read: {detail}"),
        Error::NotASetting => "is not a setting".into(),
        Error::NotAKey(name) => format!("names {name}, which is not a key that can be set"),
        Error::TooManyKeys(max) => format!("has more than {max} keys"),
        Error::OnlyModernHasModes(edition) => format!("{edition} has no modes and reads no fumen: only modern does"),
        Error::InsideNeedsATutorial => "Inside shows only the five tutorial editions, and not modern".into(),
        Error::FumenNeedsZen => "a fumen is practised in zen, and in no other mode".into(),
        Error::NoLevelToChoose => "a level can be chosen only for marathon, endless and duel".into(),
        Error::LevelOutOfRange{level, top} => format!("the level must be from 1 to {top}, not {level}"),
        Error::GameOptionsWithCommand => "an edition, --mode, --level, --seed, --fumen and --tty start a game, and do not go with a command".into(),
        Error::ThemeTooBig => "a theme may be 16 KiB at most".into(),

        // Backups
        Error::BackupTooBig => "a backup may be 512 MiB at most, and 8 GiB when it is unpacked".into(),
        Error::InTheBackup(cause) => format!("the backup's copy cannot be used: {}", error(cause)),
        Error::BackupTookItsPlace => "the one from the backup has taken its place".into(),
        Error::CannotBeMerged => "the backup's copy cannot be added to the one that is here, which cannot be read".into(),
        Error::NotInABackup(name) => format!("{name} is not a file that a backup can hold"),

        // Replays from other games
        Error::UnknownVersion{game, version, known} => format!("it is a {game} replay of version {version}, and only {known} can be read"),
        Error::NotAsItWrites(game) => format!("the {game} replay is damaged; download it again"),
        Error::OtherWell { width, height } => format!("its well is {width} wide and {height} high, and only 10 by 20 can be shown"),
        Error::ImportTooLong => "it holds more than 24 hours of play, or 200,000 pieces".into(),
        Error::PackedIsDamaged => "the compressed replay is cut short or altered".into(),
        Error::NoRounds => "it holds no game".into(),
        Error::EmptyRound(round) => format!("nobody played in round {round}"),
        Error::NoSuchName { name, names } => format!("nobody there is called {name}: the players are {names}"),
        Error::IsAnImport(game) => format!("it is a {game} replay"),
        Error::NotAnImport => "it is not a TETR.IO or Jstris replay".into(),
        Error::NotAMatch => "it is not a match with attack in it".into(),
        Error::NoSuchRound{round, rounds} => format!("there is no round {round}: the last is {rounds}"),
        Error::NoSuchPlayer{player, players} => format!("there is no player {player}: the last is {players}"),
        Error::InRound{round, player, cause} => format!("round {round}, player {player}: {cause}", cause = error(cause)),

        // Perfect clears
        Error::BadQueue(rest) => format!("the queue cannot be read from {rest}: its parts are a letter, *pN or [LETTERS]pN"),
        Error::TooManyQueues(max) => format!("the pattern stands for more than {max} queues"),
        Error::QueueTooLong(max) => format!("the queue has more than {max} pieces"),
        Error::BoardAboveRows(rows) => format!("the board is higher than the {rows} rows to clear"),
        Error::ClearTooLong { pieces, max } => format!("the clear takes {pieces} pieces, and the most that can be searched is {max}"),
        Error::SearchTooBig => "the search is too big: ask about fewer rows or fewer queues".into(),

        // Training
        Error::PuzzleIsNotSolved => "this puzzle is damaged: its moves must reach its goal in modern, with at most five pieces".into(),
        Error::TrainingTooBig => "training data may be 4 MiB at most".into(),

        // Live play
        Error::NotAnAddress(text) => format!("{text} is not an address such as 192.168.1.5:7878/room"),
        Error::NoAnswer => "no relay answers at that address; the relay may be down, or the address may be wrong".into(),
        Error::NotARelay => "what answers at that address is not a Fangkuai relay".into(),
        Error::DesktopHasNoTls => "the desktop cannot join an https or wss address; open it in a browser".into(),
        Error::PageNeedsTls => "a page on https cannot join this address; open the address itself in the browser".into(),
        Error::OtherVersion => "that room runs another version of Fangkuai; both players and the relay need the same".into(),
        Error::FriendMustUpdate => "your friend's Fangkuai is too old for these rules; they need to update it".into(),
        Error::RoomIsFull => "that room is full".into(),
        Error::RelayIsBusy => "the relay has too many rooms, or too many from your network; try later".into(),
        Error::RoomTimedOut => "the room was open for too long, and has closed".into(),
        Error::RelayRefusedAMessage => "the relay refused a message, and closed the room".into(),
        Error::CutOff => "your connection was lost for over 15 seconds, so you lose any round that was running".into(),
        Error::FriendIsGone => "your friend has gone, or was cut off for over 15 seconds".into(),
        Error::FriendLeft => "your friend has left the room".into(),
        Error::YouLeft => "you have left the room".into(),
        Error::ImpossibleKeys => "your friend's game sent moves that could not have happened, so the match is over".into(),
        Error::FoundImpossible => "your friend's game could not replay your moves, so the match is over".into(),
        Error::RoomPlays(edition) => format!("that room plays {edition}"),
        Error::NoGameOfTwo(edition) => format!("{edition} is not for two players; modern and duel are"),
        Error::CannotListen { address, cause } => format!("cannot listen on {address}: {}", error(cause)),
        Error::PageTooBig => "a page may be 16 MiB at most".into(),
        Error::ChallengeTooBig => "a challenge may be 256 KiB at most".into(),
        Error::RunIsImpossible(piece) => format!("the run is impossible from piece {piece} on"),
        Error::AlreadyInARoom => "leave this room first".into(),
    }
}

fn expected(wanted: Expected) -> String {
    match wanted {
        Expected::Whole { min, max } => format!("a whole number from {min} to {max}"),
        Expected::Milliseconds => "a whole number of milliseconds".into(),
        Expected::SoftDrop => "a whole number from 1 to 100, or \"instant\"".into(),
        Expected::TrueOrFalse => "true or false".into(),
        Expected::Name => "a name in quotes".into(),
        Expected::Letters => "letters in quotes".into(),
        Expected::List => "a list".into(),
        Expected::Rows => "a list of rows in quotes".into(),
        Expected::TwoCounts => "two counts of wins".into(),
        Expected::TwoStrengths => "two strengths from 0 to 5".into(),
        Expected::Shape(shape) => shape.into(),
        Expected::OneOf(choices) => format!("one of {choices}"),
        Expected::Value => "a value".into(),
        Expected::KeyNames => "a list of key names in quotes".into(),
        Expected::Scale => "a number from 0.25 to 8".into(),
        Expected::Files => "an object of packed files, by their names".into(),
    }
}

fn subject(what: Subject) -> String {
    match what {
        Subject::Edition => "edition".into(),
        Subject::Mode => "mode".into(),
        Subject::RuleSet => "rule set".into(),
        Subject::Rule => "rule".into(),
        Subject::Rank => "rank".into(),
        Subject::Language => "language".into(),
        Subject::Orientation => "orientation".into(),
        Subject::Spin => "spin".into(),
    }
}

fn place(line: Option<usize>, column: usize) -> String {
    match line {
        Some(line) => format!("line {line}, column {column}"),
        None => format!("column {column}"),
    }
}

fn where_it_belongs(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Replay => "it is a replay; open it in the game, or run: fangkuai replay FILE",
        FileKind::Challenge => {
            "it is a challenge, which has no keys to review; to race it, open it in the game or run: fangkuai replay FILE"
        }
        FileKind::Puzzle => {
            "it is a puzzle; to solve it, open it in the game or run: fangkuai replay FILE"
        }
        FileKind::Fumen => "it is a fumen; paste it into the game, or run: fangkuai --fumen TEXT",
        FileKind::Room => {
            "it is the address of a room; open it in a browser, or paste it into the game"
        }
        FileKind::Backup => {
            "it is a backup; open it in the game by itself, or run: fangkuai restore FILE"
        }
        FileKind::Theme => "it is a theme; open it in the game by itself",
        FileKind::Zip => {
            "it is a zip of several files; open it in the game, or run: fangkuai add FILE"
        }
        FileKind::Settings => {
            "it is Fangkuai's settings file; to use its keys and handling, open it in the game by itself, or paste it there"
        }
        FileKind::StoredData => {
            "it is part of Fangkuai's stored training and figures; to move those to another device, use Export everything"
        }
        FileKind::Lines => {
            "it is a list of games or boards for a program; run: fangkuai sim FILE, or: fangkuai solve FILE"
        }
        FileKind::PageAddress => "it is an address of the game's page; open it in a browser",
        FileKind::WebPage => {
            "it is a saved web page, not a replay; download the replay itself from the game that it was played in"
        }
    }
}
