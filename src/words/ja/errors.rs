//! The causes of errors, in Japanese.

use crate::error::{Error, Expected, FileKind, Subject};

#[rustfmt::skip]
pub fn error(problem: &Error) -> String {
    match problem {
        // Where
        Error::Within { place, cause } => format!("{place}：{}", error(cause)),
        Error::About { name, cause } => format!("{name} は{}", error(cause)),
        Error::AtLine { line, cause } => format!("{line} 行目：{}", error(cause)),
        Error::InEntry { list, number, cause } => format!("{list} の {number} つ目：{}", error(cause)),
        Error::OnPage { page, cause } => format!("テト譜の {page} ページ目{}", error(cause)),
        Error::CannotRead { name, cause } => format!("{name} を読めません：{}", error(cause)),
        Error::CannotWrite { name, cause } => format!("{name} に書けません：{}", error(cause)),

        // The system
        Error::System { .. } if problem.is_lack_of_room() => "保存する場所がいっぱいです".into(),
        Error::System { detail, .. } => format!("システムのエラー：{detail}"),
        Error::NoHome => "ホームフォルダーがありません。FANGKUAI_HOME を設定してください".into(),
        Error::Cancelled => "キャンセルしました".into(),
        Error::NoLongerThere => "もうありません".into(),
        Error::WouldReplace(what) => format!("この名前はべつの種類のファイルが使っているので、そのままにしました。べつの名前にしてください。そのファイル：{}", error(what)),
        Error::NotInAFolder => "あるフォルダーの中のファイルではありません".into(),
        Error::NoDisplay => "ディスプレイがありません。ここでプレイするには：fangkuai terminal --tty".into(),
        Error::NoTextForm(edition) => format!("{edition} に文字版はありません。--tty は console、terminal、duel 用です"),
        Error::NeedsTerminal => "--tty にはターミナルが必要です".into(),
        Error::NoOpenGl => "OpenGL が使えず、ウィンドウを開けません。ここでプレイするには：fangkuai terminal --tty".into(),

        // Text and JSON
        Error::Empty => "空です".into(),
        Error::NotUtf8 { line } => format!("{line} 行目が UTF-8 ではありません"),
        Error::HasZeroBytes => "ゼロのバイトがあります。テキストではないか、BOM のない UTF-16 です。UTF-8 で保存してください".into(),
        Error::LineNotUtf8 => "この行は UTF-8 ではありません".into(),
        Error::LineTooLong => "この行は 16 MiB をこえています".into(),
        Error::NotJson { line, column } => format!("{}が正しい JSON ではありません", place(*line, *column)),
        Error::JsonCutShort { line, column } => format!("JSON が {}でとぎれています", place(*line, *column)),
        Error::NotAnObject => "{ } でかこんだ JSON オブジェクトが必要です".into(),
        Error::BadFields(detail) => detail.clone(),
        Error::Missing(name) => format!("{name} がありません"),
        Error::MustBe(wanted) => format!("{}にしてください", expected(*wanted)),
        Error::MustBeNot { expected: wanted, found } => format!(" {found} ではなく、{}にしてください", expected(*wanted)),
        Error::IsNot { found, expected: wanted } => format!("{found} は{}ではありません", expected(*wanted)),
        Error::Negative => "マイナスにできません".into(),
        Error::Unknown { subject: what, name, choices } => format!("{} {name} はありません。{choices} からえらんでください", subject(*what)),
        Error::Newer { version, known } => format!("新しい Fangkuai のものです（形式 {version}。読めるのは {known} まで）"),
        Error::BelongsElsewhere(kind) => where_it_belongs(*kind).into(),
        Error::NotOurs => "リプレイ、リンク、テト譜のどれでもありません".into(),
        Error::IsCutShort => "途中で切れています。もう一度ダウンロードかコピーをしてください".into(),
        Error::IsDamaged => "途中で切れているか、こわれています。もう一度ダウンロードかコピーをしてください".into(),
        Error::IsDamagedAt { line, column } => format!("{line} 行 {column} 列がこわれています"),
        Error::FolderRefused => "ドロップしたこのフォルダはブラウザーが読ませてくれません。ライブラリの「フォルダ」でえらぶか、中のファイルをドロップしてください".into(),
        Error::NothingToReport => "どのファイルにも試合がないので、レポートはありません".into(),
        Error::NoFiles => "ファイルが入っていません".into(),
        Error::TooManyFiles(max) => format!("ファイルが {max} 個をこえています。分けて追加してください"),
        Error::ZipTooBig => "zip は 512 MiB、開いて 4 GiB までです".into(),
        Error::ZipInAZip => "zip の中の zip です。先に外側を開いてください".into(),
        Error::ZipIsLocked => "パスワードつきか、特別な形式の zip です。先に開いてください".into(),
        Error::LibraryFull(max) => format!("取り込めるゲームは {max} までです"),
        Error::TetrioAddress => "これはリプレイのアドレスで、リプレイそのものではありません。TETR.IO で開いて Download replay を選び、.ttrm か .ttr のファイルを使ってください".into(),
        Error::JstrisAddress => "これはリプレイのアドレスで、リプレイそのものではありません。Jstris で開き、プレイヤーの下の長い文字列をコピーして貼り付けるか、ファイルとして保存してください".into(),
        Error::NoNames => "ここでプレイしたゲームには名前がありません。--player で選んでください".into(),

        // Sim lines and replays
        Error::ReplayTooBig => "リプレイは 16 MiB までです".into(),
        Error::TooLongToRecord => "長すぎて記録できません。リプレイは 24 時間、16 MiB までです".into(),
        Error::NotAReplay => "keys がないので、リプレイではありません".into(),
        Error::KeysLeadElsewhere(field) => format!("キーが、記録された {field} と合いません"),
        Error::MovesWithKeys => "moves と keys はどちらか 1 つにしてください".into(),
        Error::KeysNeedUntil => "keys には、終わりの時間 until が必要です".into(),
        Error::UntilTooLate(max) => format!("until が 24 時間（{max} ms）をこえています"),
        Error::PressTooEarly(press) => format!("{press} のキーはゲーム開始より前です"),
        Error::ReleaseBeforePress { release, press } => format!("はなす時間 {release} が、おす時間 {press} より前です"),
        Error::NoSuchMove { edition, letter, moves } => format!("{edition} に操作 {letter} はありません。あるのは {moves} です"),
        Error::NoSuchMode { edition, mode } => format!("{edition} にモード {mode} はありません"),
        Error::EditionLacksPiece { edition, piece } => format!("{edition} にミノ {piece} はありません"),
        Error::NoHold(edition) => format!("{edition} にホールドはありません"),
        Error::NoRuleSets(edition) => format!("{edition} にはルールセットがありません。modern だけにあります"),
        Error::NoRanks(edition) => format!("{edition} にはランクのボットがいません。modern だけにいます"),
        Error::NoGarbage(edition) => format!("{edition} におじゃまはありません"),
        Error::RivalNeedsTwoSeats => "rival_keys には duel か、modern の versus が必要です".into(),
        Error::TooManyRows { rows, edition, max } => format!("board が {rows} 段あります。{edition} は {max} 段までです"),
        Error::WrongWidth { row, cells, edition, width } => format!("board の {row} 行目は {cells} マスですが、{edition} は {width} マスです"),
        Error::BadCell { row, mark } => format!("board の {row} 行目の {mark} は . でも # でもありません"),
        Error::NegativeCount => "数はマイナスにできません".into(),
        Error::ColumnOutside { column, last } => format!("列 {column} はフィールドの外です（0 から {last}）"),

        // Links and fumen
        Error::LinkHasNoReplay => "リンクにリプレイがありません".into(),
        Error::LinkDamaged => "リンクがとぎれているか、こわれています".into(),
        Error::LinkTooBig => "リンクの中身が 16 MiB をこえています".into(),
        Error::NotAFumen => "テト譜ではありません。v115@ ではじまるはずです".into(),
        Error::FumenTooBig => "テト譜が 1 MiB をこえています".into(),
        Error::TooManyPages(max) => format!("テト譜が {max} ページをこえています"),
        Error::FumenNeedsModern => "テト譜にできるのはモダンだけです".into(),
        Error::PageCutShort => "がとぎれています".into(),
        Error::PageHasBadDigit(digit) => format!("に、使えない文字 {digit} があります"),
        Error::PageHasPieceOutside => "のミノがフィールドの外です".into(),
        Error::PageHasTooManyCells => "のマスが多すぎます".into(),
        Error::PageHasBadCell => "に色のないマスがあります".into(),
        Error::FumenTooHigh(rows) => format!("地形が {rows} 段あり、はじめのミノが入れません"),

        // The bot protocol
        Error::MessageHasNoType => "メッセージは type のあるオブジェクトにしてください".into(),
        Error::NoGameStarted => "ゲームがはじまっていません".into(),
        Error::NoSuchPiece(name) => format!("ミノ {name} はありません"),
        Error::ProtocolBoardSize => "board は 10 マス 40 段にしてください".into(),
        Error::DoesNotFit { piece, x, y } => format!("{piece} は x {x}、y {y} に入りません"),
        Error::QueueIsEmpty => "ミノの列が空です".into(),
        Error::OutOfReach(piece) => format!("{piece} は今のミノでもホールドのミノでもありません"),

        // Settings and starting options
        Error::SettingsTooBig => "256 KiB をこえています".into(),
        Error::NotToml { line } => format!("{line} 行目から TOML ではありません"),
        Error::SomeLinesNotToml => "TOML でない行があります".into(),
        Error::BrokenLine { line, detail } => format!("{line} を読めません：{detail}"),
        Error::NotASetting => "設定にありません".into(),
        Error::NotAKey(name) => format!("、設定できないキー {name} を使っています"),
        Error::TooManyKeys(max) => format!("キーが {max} をこえています"),
        Error::OnlyModernHasModes(edition) => format!("{edition} にはモードもテト譜もありません。modern だけです"),
        Error::InsideNeedsATutorial => "「中を見る」は 5 つのチュートリアル版だけで使えます".into(),
        Error::FumenNeedsZen => "テト譜は zen でだけ練習できます".into(),
        Error::NoLevelToChoose => "レベルをえらべるのは marathon、endless、duel だけです".into(),
        Error::LevelOutOfRange { level, top } => format!("レベルは {level} ではなく、1 から {top} にしてください"),
        Error::GameOptionsWithCommand => "版の名前、--mode、--level、--seed、--fumen、--tty はコマンドといっしょに使えません".into(),
        Error::ThemeTooBig => "テーマは 16 KiB までです".into(),

        // Backups
        Error::BackupTooBig => "バックアップは 512 MiB、開いて 8 GiB までです".into(),
        Error::InTheBackup(cause) => format!("バックアップの中のものは使えません：{}", error(cause)),
        Error::BackupTookItsPlace => "バックアップのものに入れかえました".into(),
        Error::CannotBeMerged => "ここにあるものが読めないので、バックアップのものと合わせられません".into(),
        Error::NotInABackup(name) => format!("{name} はバックアップに入らないファイルです"),

        // Replays from other games
        Error::UnknownVersion { game, version, known } => format!("{game} のバージョン {version} のリプレイです。読めるのは {known} だけです"),
        Error::NotAsItWrites(game) => format!("{game} のリプレイがこわれています。もう一度ダウンロードしてください"),
        Error::OtherWell { width, height } => format!("フィールドが {width}×{height} です。表示できるのは 10×20 だけです"),
        Error::ImportTooLong => "24 時間か 200,000 手をこえています".into(),
        Error::PackedIsDamaged => "リプレイのデータがとぎれているか、かわっています".into(),
        Error::NoRounds => "ゲームが入っていません".into(),
        Error::EmptyRound(round) => format!("ラウンド {round} はプレイされていません"),
        Error::NoSuchName { name, names } => format!("{name} というプレイヤーはいません。プレイヤーは {names} です"),
        Error::IsAnImport(game) => format!("これは {game} のリプレイです"),
        Error::NotAnImport => "TETR.IO や Jstris のリプレイではありません".into(),
        Error::NotAMatch => "攻撃のある対戦ではありません".into(),
        Error::NoSuchRound { round, rounds } => format!("ラウンド {round} はありません。最後は {rounds} です"),
        Error::NoSuchPlayer { player, players } => format!("プレイヤー {player} はいません。最後は {players} です"),
        Error::InRound { round, player, cause } => format!("ラウンド {round}、プレイヤー {player}：{}", error(cause)),

        // Perfect clears
        Error::BadQueue(rest) => format!("queue を {rest} から読めません。使えるのは文字、*pN、[文字]pN です"),
        Error::TooManyQueues(max) => format!("パターンが {max} とおりをこえています"),
        Error::QueueTooLong(max) => format!("ミノの数が {max} をこえています"),
        Error::BoardAboveRows(rows) => format!("地形が、消す {rows} 段より高くなっています"),
        Error::ClearTooLong { pieces, max } => format!("全消しに {pieces} 手かかります。さがせるのは {max} 手までです"),
        Error::SearchTooBig => "多すぎてさがせません。段かパターンをへらしてください".into(),

        // Training
        Error::PuzzleIsNotSolved => "パズルではありません。moves は modern で 5 手までに aim をみたす必要があります".into(),
        Error::TrainingTooBig => "トレーニングのデータは 4 MiB までです".into(),

        // Live play
        Error::NotAnAddress(text) => format!("{text} はアドレスではありません。例：192.168.1.5:7878/ルーム"),
        Error::NoAnswer => "そのアドレスでは中継サーバーが応答しません。止まっているか、アドレスがちがうかもしれません".into(),
        Error::NotARelay => "そのアドレスは Fangkuai のリレーではありません".into(),
        Error::DesktopHasNoTls => "デスクトップ版は https や wss につなげません。ブラウザで開いてください".into(),
        Error::PageNeedsTls => "https のページからはつなげません。そのアドレスをブラウザで開いてください".into(),
        Error::OtherVersion => "そのルームはバージョンがちがいます。ふたりとリレーで同じものが必要です".into(),
        Error::FriendMustUpdate => "友だちの Fangkuai は古くて、このルールがありません。新しくしてもらってください".into(),
        Error::RoomIsFull => "そのルームはいっぱいです".into(),
        Error::RelayIsBusy => "リレーがこんでいます。あとでためしてください".into(),
        Error::RoomTimedOut => "時間がたったので、ルームはとじました".into(),
        Error::RelayRefusedAMessage => "リレーがメッセージをことわり、ルームはとじました".into(),
        Error::CutOff => "15 秒以上つながらなかったので、プレイ中のラウンドはまけです".into(),
        Error::FriendIsGone => "友だちが出たか、15 秒以上つながりませんでした".into(),
        Error::FriendLeft => "友だちがルームを出ました".into(),
        Error::YouLeft => "ルームを出ました".into(),
        Error::ImpossibleKeys => "友だちのゲームからありえない入力がきたので、おわりにしました".into(),
        Error::FoundImpossible => "友だちのゲームがあなたの入力を再生できず、おわりになりました".into(),
        Error::RoomPlays(edition) => format!("そのルームは {edition} です"),
        Error::NoGameOfTwo(edition) => format!("{edition} に 2 人プレイはありません。modern と duel にはあります"),
        Error::CannotListen { address, cause } => format!("{address} をつかえません：{}", error(cause)),
        Error::PageTooBig => "ページは 16 MiB までです".into(),
        Error::ChallengeTooBig => "チャレンジは 256 KiB までです".into(),
        Error::RunIsImpossible(piece) => format!("{piece} 個目のミノから再生できません"),
        Error::AlreadyInARoom => "さきにこのルームを出てください".into(),
    }
}

fn expected(wanted: Expected) -> String {
    match wanted {
        Expected::Whole { min, max } => format!(" {min} から {max} の整数"),
        Expected::Milliseconds => "ミリ秒の整数".into(),
        Expected::SoftDrop => " 1 から 100 の整数か \"instant\" ".into(),
        Expected::TrueOrFalse => " true か false ".into(),
        Expected::Name => "クォートでかこんだ名前".into(),
        Expected::Letters => "クォートでかこんだ文字".into(),
        Expected::List => "リスト".into(),
        Expected::Rows => "クォートでかこんだ行のリスト".into(),
        Expected::TwoCounts => "勝ち数 2 つ".into(),
        Expected::TwoStrengths => " 0 から 5 の強さ 2 つ".into(),
        Expected::Shape(shape) => format!(" {shape} "),
        Expected::OneOf(choices) => format!(" {choices} のどれか"),
        Expected::Value => "ひとつのデータ".into(),
        Expected::KeyNames => "クォートでかこんだキーの名前のリスト".into(),
        Expected::Scale => " 0.25 から 8 の数".into(),
        Expected::Files => "ファイルを名前ごとに入れたオブジェクト".into(),
    }
}

fn subject(what: Subject) -> String {
    match what {
        Subject::Edition => "版".into(),
        Subject::Mode => "モード".into(),
        Subject::RuleSet => "ルールセット".into(),
        Subject::Rule => "ルール".into(),
        Subject::Rank => "ランク".into(),
        Subject::Language => "言語".into(),
        Subject::Orientation => "向き".into(),
        Subject::Spin => "スピン".into(),
    }
}

fn place(line: Option<usize>, column: usize) -> String {
    match line {
        Some(line) => format!("{line} 行 {column} 列目"),
        None => format!("{column} 列目"),
    }
}

fn where_it_belongs(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Replay => {
            "これはリプレイです。ゲームにドロップするか、fangkuai replay FILE を実行してください"
        }
        FileKind::Challenge => {
            "これはチャレンジです。ゲームにドロップするか、fangkuai replay FILE を実行してください"
        }
        FileKind::Puzzle => {
            "これはパズルです。ゲームにドロップするか、fangkuai replay FILE を実行してください"
        }
        FileKind::Fumen => {
            "これは fumen です。ゲームにペーストするか、fangkuai --fumen TEXT を実行してください"
        }
        FileKind::Room => {
            "これはルームのアドレスです。ブラウザーで開くか、ゲームにペーストしてください"
        }
        FileKind::Backup => {
            "これはバックアップです。これだけをゲームにドロップするか、fangkuai restore FILE を実行してください"
        }
        FileKind::Theme => "これはテーマです。これだけをゲームにドロップしてください",
        FileKind::Zip => {
            "これは複数のファイルの zip です。ゲームにドロップするか、fangkuai add FILE を実行してください"
        }
        FileKind::Settings => {
            "これは設定ファイルです。キーと操作感を使うには、これだけをゲームにドロップするか、貼り付けてください"
        }
        FileKind::StoredData => {
            "これは保存された練習や成績のデータです。別の端末に移すには、すべて書き出してください"
        }
        FileKind::Lines => {
            "これはプログラム用のゲームや盤面のリストです。fangkuai sim FILE か fangkuai solve FILE を実行してください"
        }
        FileKind::PageAddress => "これはゲームのページのアドレスです。ブラウザで開いてください",
        FileKind::WebPage => {
            "これは保存されたウェブページで、リプレイではありません。元のゲームからリプレイをダウンロードしてください"
        }
    }
}
