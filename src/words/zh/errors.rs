//! The causes of errors, in Chinese.

use crate::error::{Error, Expected, FileKind, Subject};
use std::io::ErrorKind;

#[rustfmt::skip]
pub fn error(problem: &Error) -> String {
    match problem {
        // Where
        Error::Within { place, cause } => format!("{place}：{cause}", cause = error(cause)),
        Error::About { name, cause } => format!("{name} {cause}", cause = error(cause)),
        Error::AtLine { line, cause } => format!("第 {line} 行：{cause}", cause = error(cause)),
        Error::InEntry { list, number, cause } => format!("{list} 的第 {number} 项：{cause}", cause = error(cause)),
        Error::OnPage { page, cause } => format!("fumen 的第 {page} 页{cause}", cause = error(cause)),
        Error::CannotRead { name, cause } => format!("无法读取 {name}：{cause}", cause = error(cause)),
        Error::CannotWrite { name, cause } => format!("无法写入 {name}：{cause}", cause = error(cause)),

        // The system
        Error::System { kind, detail } => system(*kind, detail),
        Error::NoHome => "没有主文件夹，请设置 FANGKUAI_HOME 环境变量".into(),
        Error::Cancelled => "已取消".into(),
        Error::NoLongerThere => "它已经不在了".into(),
        Error::WouldReplace(what) => format!("已有另一种文件使用这个名字，它没有被改动。请换一个名字。那个文件：{}", error(what)),
        Error::NotInAFolder => "它不是已有文件夹里的文件".into(),
        Error::NoDisplay => "没有可以打开窗口的显示器；运行 fangkuai terminal --tty 可以在这里玩".into(),
        Error::NoTextForm(edition) => format!("{edition} 没有字符画面；--tty 只能玩 console、terminal 和 duel 三个版本"),
        Error::NeedsTerminal => "--tty 需要终端，而现在的输出不是终端".into(),
        Error::NoOpenGl => "无法打开窗口，因为 OpenGL 不存在或不能用；运行 fangkuai terminal --tty 可以在这里玩".into(),

        // Text and JSON
        Error::Empty => "它是空的".into(),
        Error::NotUtf8 { line } => format!("第 {line} 行不是 UTF-8 文本"),
        Error::HasZeroBytes => "其中有零字节：它不是文本，或者是没有字节顺序标记的 UTF-16；请另存为 UTF-8 编码".into(),
        Error::LineNotUtf8 => "这一行不是 UTF-8 文本".into(),
        Error::LineTooLong => "这一行超过了 16 MiB 的上限".into(),
        Error::NotJson { line, column } => format!("JSON 在{}有误", place(*line, *column)),
        Error::JsonCutShort { line, column } => format!("JSON 在{}中断了", place(*line, *column)),
        Error::NotAnObject => "应当是一个用 { } 括起来的 JSON 对象".into(),
        Error::BadFields(detail) => format!("解析器报告了“{detail}”这个错误"),
        Error::Missing(name) => format!("缺少 {name} 这一项"),
        Error::MustBe(wanted) => format!("必须是{expected}", expected = expected(*wanted)),
        Error::MustBeNot { expected: wanted, found } => format!("不能是 {found}，必须是{expected}", expected = expected(*wanted)),
        Error::IsNot { found, expected: wanted } => format!("{found} 不是{expected}", expected = expected(*wanted)),
        Error::Negative => "不能是负数".into(),
        Error::Unknown { subject: what, name, choices } => format!("没有 {name} 这种{subject}，请从 {choices} 中选择", subject = subject(*what)),
        Error::Newer { version, known } => format!("它来自更新的游戏版本（格式是第 {version} 版，这里只能读到第 {known} 版）"),
        Error::BelongsElsewhere(kind) => where_it_belongs(*kind).into(),
        Error::NotOurs => "它不是游戏能打开的录像、链接或 fumen 图".into(),
        Error::IsCutShort => "它不完整，请重新下载或复制".into(),
        Error::IsDamaged => "它不完整或已损坏，请重新下载或复制".into(),
        Error::IsDamagedAt { line, column } => format!("第 {line} 行第 {column} 列已损坏"),
        Error::FolderRefused => "浏览器不允许读取拖进来的这个文件夹；请在对局库里用“打开文件夹”选择它，或直接拖入其中的文件".into(),
        Error::NothingToReport => "这些文件里没有比赛，所以没有报告".into(),
        Error::NoFiles => "其中没有文件".into(),
        Error::TooManyFiles(max) => format!("文件超过 {max} 个，请分批添加"),
        Error::ZipTooBig => "zip 有 512 MiB（解压后 4 GiB）的上限".into(),
        Error::ZipInAZip => "这是 zip 里的 zip，请先解压外面的那个".into(),
        Error::ZipIsLocked => "这个 zip 有密码，或用了少见的压缩方式，请先解压".into(),
        Error::LibraryFull(max) => format!("对局库里导入的对局已达 {max} 场的上限"),
        Error::TetrioAddress => "这是录像的地址，不是录像本身。请在 TETR.IO 里打开这个地址，选择 Download replay，再把 .ttrm 或 .ttr 文件交给本游戏".into(),
        Error::JstrisAddress => "这是录像的地址，不是录像本身。请在 Jstris 里打开这个地址，复制播放器下方框里的长文本并粘贴到这里，或下载为文件".into(),
        Error::NoNames => "在这里玩的对局没有名字，请用 --player 来选择".into(),

        // Sim lines and replays
        Error::ReplayTooBig => "它超过了录像 16 MiB 的上限".into(),
        Error::TooLongToRecord => "这一局太长，无法记录：录像有 24 小时和 16 MiB 的上限".into(),
        Error::NotAReplay => "它没有按键记录，所以不是录像".into(),
        Error::KeysLeadElsewhere(field) => format!("按键得出的 {field} 与记下的不符"),
        Error::MovesWithKeys => "moves 和 keys 不能同时出现".into(),
        Error::KeysNeedUntil => "有 keys 就要有 until，即停止的时间".into(),
        Error::UntilTooLate(max) => format!("until 超过了 24 小时（{max} 毫秒）"),
        Error::PressTooEarly(press) => format!("在 {press} 按下时，游戏还没有开始"),
        Error::ReleaseBeforePress { release, press } => format!("在 {release} 松开，却在 {press} 才按下"),
        Error::NoSuchMove { edition, letter, moves } => format!("{edition} 没有 {letter} 这种操作，只有 {moves} 这几种"),
        Error::NoSuchMode { edition, mode } => format!("{edition} 没有 {mode} 模式"),
        Error::EditionLacksPiece { edition, piece } => format!("{edition} 没有 {piece} 这种方块"),
        Error::NoHold(edition) => format!("{edition} 不能暂存"),
        Error::NoRuleSets(edition) => format!("{edition} 没有规则集，只有 modern 才有"),
        Error::NoRanks(edition) => format!("{edition} 没有段位电脑，只有 modern 才有"),
        Error::NoGarbage(edition) => format!("{edition} 没有垃圾行"),
        Error::RivalNeedsTwoSeats => "rival_keys 只能用于 duel，或者 modern 的 versus 模式".into(),
        Error::TooManyRows { rows, edition, max } => format!("board 有 {rows} 行，而 {edition} 最多 {max} 行"),
        Error::WrongWidth { row, cells, edition, width } => format!("board 的第 {row} 行有 {cells} 格，而 {edition} 宽 {width} 格"),
        Error::BadCell { row, mark } => format!("board 的第 {row} 行有 {mark}，而只能用 . 和 # 两种字符"),
        Error::NegativeCount => "数量不能是负数".into(),
        Error::ColumnOutside { column, last } => format!("第 {column} 列在场地（0 到 {last} 列）之外"),

        // Links and fumen
        Error::LinkHasNoReplay => "链接里没有录像".into(),
        Error::LinkDamaged => "链接不完整或已损坏".into(),
        Error::LinkTooBig => "链接的内容超过了录像 16 MiB 的上限".into(),
        Error::NotAFumen => "这不是 fumen：它应当以 v115@ 开头".into(),
        Error::FumenTooBig => "fumen 超过了 1 MiB 的上限".into(),
        Error::TooManyPages(max) => format!("fumen 超过了 {max} 页"),
        Error::FumenNeedsModern => "只有现代版能写成 fumen 格式".into(),
        Error::PageCutShort => "不完整".into(),
        Error::PageHasBadDigit(digit) => format!("有 {digit}，这不是它用的字符"),
        Error::PageHasPieceOutside => "有方块在场地之外".into(),
        Error::PageHasTooManyCells => "的格子太多".into(),
        Error::PageHasBadCell => "有一格的颜色无效".into(),
        Error::FumenTooHigh(rows) => format!("它的局面有 {rows} 行高，第一块进不了场地"),

        // The bot protocol
        Error::MessageHasNoType => "消息必须是带有 type 的对象".into(),
        Error::NoGameStarted => "游戏还没有开始".into(),
        Error::NoSuchPiece(name) => format!("没有 {name} 这种方块"),
        Error::ProtocolBoardSize => "board 必须是 40 行，每行 10 格".into(),
        Error::DoesNotFit { piece, x, y } => format!("{piece} 在 x {x}、y {y} 放不下"),
        Error::QueueIsEmpty => "队列是空的".into(),
        Error::OutOfReach(piece) => format!("{piece} 不是当前的方块，暂存也换不到它"),

        // Settings and starting options
        Error::SettingsTooBig => "它超过了 256 KiB 的上限".into(),
        Error::NotToml { line } => format!("从第 {line} 行起，它不是 TOML 格式"),
        Error::SomeLinesNotToml => "其中有些行不是 TOML 格式".into(),
        Error::BrokenLine { line, .. } => format!("{line} 不符合 TOML 的写法"),
        Error::NotASetting => "不是一项设置".into(),
        Error::NotAKey(name) => format!("里的 {name} 不是可以设置的键"),
        Error::TooManyKeys(max) => format!("超过了 {max} 个键"),
        Error::OnlyModernHasModes(edition) => format!("{edition} 没有模式，也不读 fumen，只有现代版可以"),
        Error::InsideNeedsATutorial => "“看内部”只能用于五个教程版本，不能用于现代版".into(),
        Error::FumenNeedsZen => "fumen 只能在禅模式里练习".into(),
        Error::NoLevelToChoose => "只有马拉松、无尽和双人可以选择等级".into(),
        Error::LevelOutOfRange { level, top } => format!("等级不能是 {level}，必须在 1 到 {top} 之间"),
        Error::GameOptionsWithCommand => "版本、--mode、--level、--seed、--fumen 和 --tty 用来开始游戏，不能放在命令前面".into(),
        Error::ThemeTooBig => "主题文件最多只能有 16 KiB 大小".into(),

        // Backups
        Error::BackupTooBig => "备份有 512 MiB（展开后 8 GiB）的上限".into(),
        Error::InTheBackup(cause) => format!("备份里的这个文件无法使用：{}", error(cause)),
        Error::BackupTookItsPlace => "已换成备份里的文件".into(),
        Error::CannotBeMerged => "这里的文件无法读取，所以不能与备份里的合并".into(),
        Error::NotInABackup(name) => format!("{name} 不是备份里该有的文件"),

        // Replays from other games
        Error::UnknownVersion { game, version, known } => format!("这是第 {version} 版的 {game} 录像，这里只能读取 {known} 版"),
        Error::NotAsItWrites(game) => format!("这个 {game} 录像已损坏，请重新下载"),
        Error::OtherWell { width, height } => format!("它的场地宽 {width} 高 {height}，而这里只能显示 10×20"),
        Error::ImportTooLong => "其中的对局超过了 24 小时或 20 万块的上限".into(),
        Error::PackedIsDamaged => "压缩的录像不完整或被改动过".into(),
        Error::NoRounds => "其中没有任何对局".into(),
        Error::EmptyRound(round) => format!("第 {round} 局没有人玩过"),
        Error::NoSuchName { name, names } => format!("其中没有叫 {name} 的玩家；玩家有 {names}"),
        Error::IsAnImport(game) => format!("这是 {game} 录像"),
        Error::NotAnImport => "它不是 TETR.IO 或 Jstris 的录像".into(),
        Error::NotAMatch => "它不是有攻击的对战".into(),
        Error::NoSuchRound { round, rounds } => format!("没有第 {round} 局，最后一局是第 {rounds} 局"),
        Error::NoSuchPlayer { player, players } => format!("没有第 {player} 位玩家，最后一位是第 {players} 位"),
        Error::InRound { round, player, cause } => format!("第 {round} 局，第 {player} 位玩家：{cause}", cause = error(cause)),

        // Perfect clears
        Error::BadQueue(rest) => format!("队列从 {rest} 起无法读取：每一段应是一个字母、*pN 或 [字母]pN 的形式"),
        Error::TooManyQueues(max) => format!("这个模式的队列超过了 {max} 种"),
        Error::QueueTooLong(max) => format!("队列超过了 {max} 块"),
        Error::BoardAboveRows(rows) => format!("场地比要消除的 {rows} 行还高"),
        Error::ClearTooLong { pieces, max } => format!("这次全消需要 {pieces} 块，最多只能搜索 {max} 块"),
        Error::SearchTooBig => "搜索量太大：请减少行数或队列".into(),

        // Training
        Error::PuzzleIsNotSolved => "这不是有效的谜题：它的放法必须在现代规则下，用不超过五块达成目标".into(),
        Error::TrainingTooBig => "训练数据最多只能有 4 MiB 大小".into(),

        // Live play
        Error::NotAnAddress(text) => format!("{text} 不是地址，地址形如 192.168.1.5:7878/房间号"),
        Error::NoAnswer => "这个地址上没有中转服务器应答；它可能没有运行，或者地址不对".into(),
        Error::NotARelay => "该地址不是 Fangkuai 的中转服务器".into(),
        Error::DesktopHasNoTls => "桌面版不能加入 https 或 wss 地址，请用浏览器打开".into(),
        Error::PageNeedsTls => "https 页面不能加入此地址，请直接在浏览器中打开该地址".into(),
        Error::OtherVersion => "该房间的游戏版本不同，双方和中转服务器需要同一版本".into(),
        Error::FriendMustUpdate => "朋友的游戏版本太旧，没有这套规则；请对方先更新".into(),
        Error::RoomIsFull => "该房间已满".into(),
        Error::RelayIsBusy => "中转服务器的房间太多，或来自你所在网络的太多，请稍后再试".into(),
        Error::RoomTimedOut => "房间开得太久，已经关闭".into(),
        Error::RelayRefusedAMessage => "中转服务器拒绝了一条消息，房间已关闭".into(),
        Error::CutOff => "你断线超过 15 秒，进行中的一局算负".into(),
        Error::FriendIsGone => "朋友已离开，或断线超过 15 秒".into(),
        Error::FriendLeft => "朋友已离开房间".into(),
        Error::YouLeft => "你已离开房间".into(),
        Error::ImpossibleKeys => "朋友的游戏发来了不可能的操作，对战结束".into(),
        Error::FoundImpossible => "朋友的游戏无法重现你的操作，对战结束".into(),
        Error::RoomPlays(edition) => format!("该房间玩的是 {edition} 版"),
        Error::NoGameOfTwo(edition) => format!("{edition} 没有双人对战，modern 和 duel 才有"),
        Error::CannotListen { address, cause } => format!("无法监听 {address}：{}", error(cause)),
        Error::PageTooBig => "页面不能超过 16 MiB 的上限".into(),
        Error::ChallengeTooBig => "挑战不能超过 256 KiB 的上限".into(),
        Error::RunIsImpossible(piece) => format!("这次挑战从第 {piece} 块起无法重现"),
        Error::AlreadyInARoom => "请先离开当前房间".into(),
    }
}

fn expected(wanted: Expected) -> String {
    match wanted {
        Expected::Whole { min, max } => format!("从 {min} 到 {max} 的整数"),
        Expected::Milliseconds => "整数毫秒".into(),
        Expected::SoftDrop => "从 1 到 100 的整数，或者 \"instant\" 这个词".into(),
        Expected::TrueOrFalse => "true 和 false 中的一个".into(),
        Expected::Name => "加引号的名称".into(),
        Expected::Letters => "加引号的字母".into(),
        Expected::List => "一个列表".into(),
        Expected::Rows => "一个列表，每行加引号".into(),
        Expected::TwoCounts => "两个胜局数".into(),
        Expected::TwoStrengths => "两个从 0 到 5 的水平".into(),
        Expected::Shape(shape) => format!("{shape} 的形式"),
        Expected::OneOf(choices) => format!("{choices} 中的一个"),
        Expected::Value => "一个值".into(),
        Expected::KeyNames => "一个列表，每个键名加引号".into(),
        Expected::Scale => "从 0.25 到 8 的数".into(),
        Expected::Files => "按文件名列出压缩内容的对象".into(),
    }
}

fn subject(what: Subject) -> String {
    match what {
        Subject::Edition => "版本".into(),
        Subject::Mode => "模式".into(),
        Subject::RuleSet => "规则集".into(),
        Subject::Rule => "规则".into(),
        Subject::Rank => "段位".into(),
        Subject::Language => "语言".into(),
        Subject::Orientation => "朝向".into(),
        Subject::Spin => "旋转类型".into(),
    }
}

fn place(line: Option<usize>, column: usize) -> String {
    match line {
        Some(line) => format!("第 {line} 行第 {column} 列"),
        None => format!("第 {column} 列"),
    }
}

/// The system's own words are in English, so the usual causes are told by their kind.
fn system(kind: ErrorKind, detail: &str) -> String {
    match kind {
        ErrorKind::NotFound => "找不到这个文件".into(),
        ErrorKind::PermissionDenied => "没有权限".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "存储空间已满".into(),
        ErrorKind::ReadOnlyFilesystem => "磁盘是只读的".into(),
        ErrorKind::IsADirectory => "这是文件夹，不是文件".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => "该是文件夹的地方有一个文件".into(),
        _ => format!("系统报告了“{detail}”这个错误"),
    }
}

fn where_it_belongs(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Replay => "这是录像；请在游戏里打开它，或运行 fangkuai replay FILE",
        FileKind::Challenge => {
            "这是挑战，没有可复盘的按键；要应战，请在游戏里打开它，或运行 fangkuai replay FILE"
        }
        FileKind::Puzzle => "这是谜题；请在游戏里打开它，或运行 fangkuai replay FILE",
        FileKind::Fumen => "这是 fumen；请把它粘贴到游戏里，或运行 fangkuai --fumen TEXT",
        FileKind::Room => "这是房间地址；请在浏览器中打开，或粘贴到游戏里",
        FileKind::Backup => "这是备份；请在游戏里单独打开它，或运行 fangkuai restore FILE",
        FileKind::Theme => "这是主题；请在游戏里单独打开它",
        FileKind::Zip => "这是装有多个文件的 zip；请在游戏里打开它，或运行 fangkuai add FILE",
        FileKind::Settings => {
            "这是游戏的设置文件；要用其中的按键和手感，请在游戏里单独打开它，或粘贴进去"
        }
        FileKind::StoredData => "这是游戏保存的训练和统计数据；要转移到别的设备，请用“导出全部”",
        FileKind::Lines => {
            "这是给程序用的对局或场地列表；请运行 fangkuai sim FILE 或 fangkuai solve FILE"
        }
        FileKind::PageAddress => "这是游戏网页的地址；请在浏览器里打开",
        FileKind::WebPage => "这是保存下来的网页，不是录像；请在原来的游戏里下载录像本身",
    }
}
