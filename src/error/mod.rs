//! Everything that can be wrong with a file, a paste or an argument. `words/` has each one's sentence.

use crate::words::Lang;
use std::fmt;
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;

/// Text that came from outside has been made printable before it is put in one of these.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {
    // Where
    Within {
        place: String,
        cause: Box<Error>,
    },
    About {
        name: String,
        cause: Box<Error>,
    },
    AtLine {
        line: usize,
        cause: Box<Error>,
    },
    InEntry {
        list: String,
        number: usize,
        cause: Box<Error>,
    },
    OnPage {
        page: usize,
        cause: Box<Error>,
    },
    CannotRead {
        name: String,
        cause: Box<Error>,
    },
    CannotWrite {
        name: String,
        cause: Box<Error>,
    },

    // The system
    System {
        kind: ErrorKind,
        detail: String,
    },
    NoHome,
    Cancelled,
    NoLongerThere,
    WouldReplace(Box<Error>),
    NotInAFolder,
    NoDisplay,
    NoTextForm(&'static str),
    NeedsTerminal,
    NoOpenGl,

    // Text and JSON
    Empty,
    NotUtf8 {
        line: usize,
    },
    HasZeroBytes,
    LineNotUtf8,
    LineTooLong,
    NotJson {
        line: Option<usize>,
        column: usize,
    },
    JsonCutShort {
        line: Option<usize>,
        column: usize,
    },
    NotAnObject,
    BadFields(String),
    Missing(&'static str),
    MustBe(Expected),
    MustBeNot {
        expected: Expected,
        found: String,
    },
    IsNot {
        found: String,
        expected: Expected,
    },
    Negative,
    Unknown {
        subject: Subject,
        name: String,
        choices: String,
    },
    Newer {
        version: i64,
        known: i64,
    },
    BelongsElsewhere(FileKind),
    NotOurs,
    IsCutShort,
    IsDamaged,
    IsDamagedAt {
        line: usize,
        column: usize,
    },
    FolderRefused,
    NothingToReport,
    NoFiles,
    TooManyFiles(usize),
    ZipTooBig,
    ZipInAZip,
    ZipIsLocked,
    LibraryFull(usize),
    TetrioAddress,
    JstrisAddress,
    NoNames,

    // Sim lines and replays
    ReplayTooBig,
    TooLongToRecord,
    NotAReplay,
    KeysLeadElsewhere(String),
    MovesWithKeys,
    KeysNeedUntil,
    UntilTooLate(i64),
    PressTooEarly(i64),
    ReleaseBeforePress {
        release: i64,
        press: i64,
    },
    NoSuchMove {
        edition: &'static str,
        letter: String,
        moves: String,
    },
    NoSuchMode {
        edition: &'static str,
        mode: &'static str,
    },
    EditionLacksPiece {
        edition: &'static str,
        piece: String,
    },
    NoHold(&'static str),
    NoRuleSets(&'static str),
    NoRanks(&'static str),
    NoGarbage(&'static str),
    RivalNeedsTwoSeats,
    TooManyRows {
        rows: usize,
        edition: &'static str,
        max: usize,
    },
    WrongWidth {
        row: usize,
        cells: usize,
        edition: &'static str,
        width: i32,
    },
    BadCell {
        row: usize,
        mark: String,
    },
    NegativeCount,
    ColumnOutside {
        column: i64,
        last: i32,
    },

    // Links and fumen
    LinkHasNoReplay,
    LinkDamaged,
    LinkTooBig,
    NotAFumen,
    FumenTooBig,
    TooManyPages(usize),
    FumenNeedsModern,
    PageCutShort,
    PageHasBadDigit(String),
    PageHasPieceOutside,
    PageHasTooManyCells,
    PageHasBadCell,
    FumenTooHigh(usize),

    // The bot protocol
    MessageHasNoType,
    NoGameStarted,
    NoSuchPiece(String),
    ProtocolBoardSize,
    DoesNotFit {
        piece: char,
        x: i32,
        y: i32,
    },
    QueueIsEmpty,
    OutOfReach(char),

    // Settings and starting options
    SettingsTooBig,
    NotToml {
        line: usize,
    },
    SomeLinesNotToml,
    BrokenLine {
        line: String,
        detail: String,
    },
    NotASetting,
    NotAKey(String),
    TooManyKeys(usize),
    OnlyModernHasModes(&'static str),
    InsideNeedsATutorial,
    FumenNeedsZen,
    NoLevelToChoose,
    LevelOutOfRange {
        level: u64,
        top: u64,
    },
    GameOptionsWithCommand,
    ThemeTooBig,

    // Backups
    BackupTooBig,
    InTheBackup(Box<Error>),
    BackupTookItsPlace,
    CannotBeMerged,
    NotInABackup(String),

    // Replays from other games
    UnknownVersion {
        game: &'static str,
        version: String,
        known: &'static str,
    },
    NotAsItWrites(&'static str),
    OtherWell {
        width: i64,
        height: i64,
    },
    ImportTooLong,
    PackedIsDamaged,
    NoRounds,
    EmptyRound(usize),
    NoSuchName {
        name: String,
        names: String,
    },
    IsAnImport(&'static str),
    NotAnImport,
    NotAMatch,
    NoSuchRound {
        round: usize,
        rounds: usize,
    },
    NoSuchPlayer {
        player: usize,
        players: usize,
    },
    InRound {
        round: usize,
        player: usize,
        cause: Box<Error>,
    },

    // Perfect clears
    BadQueue(String),
    TooManyQueues(u64),
    QueueTooLong(usize),
    BoardAboveRows(u32),
    ClearTooLong {
        pieces: usize,
        max: usize,
    },
    SearchTooBig,

    // Training
    PuzzleIsNotSolved,
    TrainingTooBig,

    // Live play
    NotAnAddress(String),
    NoAnswer,
    NotARelay,
    DesktopHasNoTls,
    PageNeedsTls,
    OtherVersion,
    FriendMustUpdate,
    RoomIsFull,
    RelayIsBusy,
    RoomTimedOut,
    RelayRefusedAMessage,
    CutOff,
    FriendIsGone,
    FriendLeft,
    YouLeft,
    ImpossibleKeys,
    FoundImpossible,
    RoomPlays(&'static str),
    NoGameOfTwo(&'static str),
    CannotListen {
        address: String,
        cause: Box<Error>,
    },
    PageTooBig,
    ChallengeTooBig,
    RunIsImpossible(usize),
    AlreadyInARoom,
}

/// What a value should have been.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    Whole { min: i64, max: u64 },
    Milliseconds,
    SoftDrop,
    TrueOrFalse,
    Name,
    Letters,
    List,
    Rows,
    TwoCounts,
    TwoStrengths,
    Shape(&'static str),
    OneOf(&'static str),
    Value,
    KeyNames,
    Scale,
    Files,
}

/// What a file or a link of ours turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Replay,
    Challenge,
    Puzzle,
    Fumen,
    Room,
    Backup,
    Theme,
    Zip,
    Settings,
    /// Training, the log or a replay's summary.
    StoredData,
    /// For `sim` or `solve`.
    Lines,
    PageAddress,
    WebPage,
}

/// What a name should have been the name of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Edition,
    Mode,
    RuleSet,
    Rule,
    Rank,
    Language,
    Orientation,
    Spin,
}

impl Error {
    /// A format's version must be one that this release knows.
    pub fn check_version(version: i64, known: i64) -> Result<(), Error> {
        if version > known {
            return Err(Error::Newer { version, known });
        }
        Ok(())
    }

    /// The same error, inside a named file, field or message.
    pub fn within(self, place: &str) -> Error {
        Error::Within {
            place: place.into(),
            cause: self.into(),
        }
    }

    /// An error such as "must be a list", with the name of what must.
    pub fn about(self, name: &str) -> Error {
        Error::About {
            name: name.into(),
            cause: self.into(),
        }
    }

    pub fn is_lack_of_room(&self) -> bool {
        match self {
            Error::Within { cause, .. } => cause.is_lack_of_room(),
            Error::LibraryFull(_) => true,
            Error::System { kind, .. } => {
                matches!(kind, ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
            }
            _ => false,
        }
    }

    /// Whether the fault is in the disk or the browser, and not in what a file holds.
    pub fn is_from_the_system(&self) -> bool {
        match self {
            Error::Within { cause, .. } => cause.is_from_the_system(),
            other => matches!(other, Error::System { .. } | Error::NoHome),
        }
    }

    /// A player did not write the JSON, so is told only what it means for them.
    pub fn in_players_words(self) -> Error {
        match self {
            Error::JsonCutShort { .. } => Error::IsCutShort,
            Error::NotJson { line, column } => Error::IsDamagedAt {
                line: line.unwrap_or(1),
                column,
            },
            Error::NotAnObject | Error::Missing("edition") => Error::NotOurs,
            other => other,
        }
    }

    pub fn at_line(self, line: usize) -> Error {
        Error::AtLine {
            line,
            cause: self.into(),
        }
    }
}

impl Expected {
    pub const ANY_SEED: Expected = Expected::Whole {
        min: 0,
        max: u64::MAX,
    };

    pub fn within(range: &RangeInclusive<i64>) -> Expected {
        Expected::Whole {
            min: *range.start(),
            max: range.end().unsigned_abs(),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::System {
            kind: error.kind(),
            detail: error.to_string(),
        }
    }
}

/// In English, which is what programs that read our output get.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&Lang::En.error(self))
    }
}

impl std::error::Error for Error {}
