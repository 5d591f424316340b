//! The causes of errors, in Spanish.

use crate::error::{Error, Expected, FileKind, Subject};

pub fn error(problem: &Error) -> String {
    match problem {
        // Where
        Error::Within { place, cause } => format!("{place}: {}", error(cause)),
        Error::About { name, cause } => format!("{name} {}", error(cause)),
        Error::AtLine { line, cause } => format!("línea {line}: {}", error(cause)),
        Error::InEntry { list, number, cause } => format!("{list}, entrada {number}: {}", error(cause)),
        Error::OnPage { page, cause } => format!("la página {page} del fumen {}", error(cause)),
        Error::CannotRead { name, cause } => format!("no se puede leer {name}: {}", error(cause)),
        Error::CannotWrite { name, cause } => format!("no se puede escribir {name}: {}", error(cause)),

        // The system
        Error::System { .. } if problem.is_lack_of_room() => "no queda espacio para guardar".into(),
        Error::System { detail, .. } => format!("error del sistema: {detail}"),
        Error::NoHome => "no hay carpeta personal; define FANGKUAI_HOME".into(),
        Error::Cancelled => "se ha cancelado".into(),
        Error::NoLongerThere => "ya no está".into(),
        Error::WouldReplace(what) => format!("ese nombre es de otro tipo de archivo, que se deja como está. Elige otro nombre. Sobre ese archivo: {}", error(what)),
        Error::NotInAFolder => "no es un archivo en una carpeta que exista".into(),
        Error::NoDisplay => "no hay pantalla donde abrir una ventana; para jugar aquí: fangkuai terminal --tty".into(),
        Error::NoTextForm(edition) => format!("{edition} no tiene forma de texto; --tty juega console, terminal y duel"),
        Error::NeedsTerminal => "--tty necesita un terminal, y la salida no lo es".into(),
        Error::NoOpenGl => "no se puede abrir la ventana: OpenGL falta o falla; para jugar aquí: fangkuai terminal --tty".into(),

        // Text and JSON
        Error::Empty => "está vacío".into(),
        Error::NotUtf8 { line } => format!("la línea {line} no es texto UTF-8"),
        Error::HasZeroBytes => "tiene bytes a cero: no es texto, o es UTF-16 sin marca de orden de bytes; guárdalo como UTF-8".into(),
        Error::LineNotUtf8 => "la línea no es texto UTF-8".into(),
        Error::LineTooLong => "la línea pasa de 16 MiB".into(),
        Error::NotJson { line, column } => format!("JSON no válido en {}", place(*line, *column)),
        Error::JsonCutShort { line, column } => format!("el JSON se corta en {}", place(*line, *column)),
        Error::NotAnObject => "se esperaba un objeto JSON, entre { }".into(),
        Error::BadFields(detail) => detail.clone(),
        Error::Missing(name) => format!("falta {name}"),
        Error::MustBe(wanted) => format!("debe ser {}", expected(*wanted)),
        Error::MustBeNot { expected: wanted, found } => format!("debe ser {}, no {found}", expected(*wanted)),
        Error::IsNot { found, expected: wanted } => format!("{found} no es {}", expected(*wanted)),
        Error::Negative => "no puede ser negativo".into(),
        Error::Unknown { subject: what, name, choices } => format!("{} {name} no existe: elige entre {choices}", subject(*what)),
        Error::Newer { version, known } => format!("es de un Fangkuai más nuevo (formato {version}; este lee el {known})"),
        Error::BelongsElsewhere(kind) => where_it_belongs(*kind).into(),
        Error::NotOurs => "no es un fumen, una repetición ni un enlace que Fangkuai pueda abrir".into(),
        Error::IsCutShort => "está incompleto; descárgalo o cópialo otra vez".into(),
        Error::IsDamaged => "está incompleto o dañado; descárgalo o cópialo otra vez".into(),
        Error::IsDamagedAt { line, column } => format!("está dañado en la línea {line}, columna {column}"),
        Error::FolderRefused => "el navegador no deja leer esta carpeta al soltarla; elígela con Abrir carpeta, en la biblioteca, o suelta los archivos que contiene".into(),
        Error::NothingToReport => "ningún archivo tiene un encuentro, así que no hay informe".into(),
        Error::NoFiles => "no contiene archivos".into(),
        Error::TooManyFiles(max) => format!("hay más de {max} archivos; añádelos por partes"),
        Error::ZipTooBig => "un zip admite 512 MiB, y 4 GiB descomprimido".into(),
        Error::ZipInAZip => "es un zip dentro de otro; descomprime antes el exterior".into(),
        Error::ZipIsLocked => "el zip tiene contraseña o una compresión poco común; descomprímelo antes".into(),
        Error::LibraryFull(max) => format!("la biblioteca ya tiene {max} partidas importadas, que es su límite"),
        Error::TetrioAddress => "Esta es la dirección de una repetición, no la repetición. Ábrela en TETR.IO, elige Download replay y usa el archivo .ttrm o .ttr".into(),
        Error::JstrisAddress => "Esta es la dirección de una repetición, no la repetición. Ábrela en Jstris, copia el texto largo bajo el reproductor y pégalo aquí, o descárgalo como archivo".into(),
        Error::NoNames => "una partida de aquí no tiene nombres; elige con --player".into(),

        // Sim lines and replays
        Error::ReplayTooBig => "pasa de los 16 MiB de una repetición".into(),
        Error::TooLongToRecord => "la partida es demasiado larga: una repetición admite 24 horas y 16 MiB".into(),
        Error::NotAReplay => "no tiene keys, así que no es una repetición".into(),
        Error::KeysLeadElsewhere(field) => format!("sus teclas no llevan al {field} que guarda"),
        Error::MovesWithKeys => "moves no puede ir con keys: da uno u otro".into(),
        Error::KeysNeedUntil => "keys necesita until, el momento de parar".into(),
        Error::UntilTooLate(max) => format!("until pasa de 24 horas ({max} ms)"),
        Error::PressTooEarly(press) => format!("la pulsación en {press} es anterior al inicio"),
        Error::ReleaseBeforePress { release, press } => format!("se suelta en {release}, antes de pulsarse en {press}"),
        Error::NoSuchMove { edition, letter, moves } => format!("{edition} no tiene el movimiento {letter}: tiene {moves}"),
        Error::NoSuchMode { edition, mode } => format!("{edition} no tiene el modo {mode}"),
        Error::EditionLacksPiece { edition, piece } => format!("{edition} no tiene la pieza {piece}"),
        Error::NoHold(edition) => format!("{edition} no tiene reserva"),
        Error::NoRuleSets(edition) => format!("{edition} no tiene reglamentos. Solo modern los tiene"),
        Error::NoRanks(edition) => format!("{edition} no tiene bots con rango. Solo modern los tiene"),
        Error::NoGarbage(edition) => format!("{edition} no tiene basura"),
        Error::RivalNeedsTwoSeats => "rival_keys necesita duel, o modern en modo versus".into(),
        Error::TooManyRows { rows, edition, max } => format!("board tiene {rows} filas, y en {edition} caben {max}"),
        Error::WrongWidth { row, cells, edition, width } => format!("la fila {row} de board tiene {cells} celdas, y {edition} mide {width}"),
        Error::BadCell { row, mark } => format!("la fila {row} de board tiene {mark}, que no es . ni #"),
        Error::NegativeCount => "la cantidad no puede ser negativa".into(),
        Error::ColumnOutside { column, last } => format!("la columna {column} queda fuera del pozo (de 0 a {last})"),

        // Links and fumen
        Error::LinkHasNoReplay => "el enlace no lleva ninguna repetición".into(),
        Error::LinkDamaged => "el enlace está cortado o dañado".into(),
        Error::LinkTooBig => "el enlace pasa de los 16 MiB de una repetición".into(),
        Error::NotAFumen => "esto no es un fumen: debe empezar por v115@".into(),
        Error::FumenTooBig => "el fumen pasa de 1 MiB".into(),
        Error::TooManyPages(max) => format!("el fumen tiene más de {max} páginas"),
        Error::FumenNeedsModern => "solo una partida moderna se puede escribir como fumen".into(),
        Error::PageCutShort => "está cortada".into(),
        Error::PageHasBadDigit(digit) => format!("tiene {digit}, que fumen no usa"),
        Error::PageHasPieceOutside => "tiene una pieza fuera del campo".into(),
        Error::PageHasTooManyCells => "tiene demasiadas celdas".into(),
        Error::PageHasBadCell => "tiene una celda sin color".into(),
        Error::FumenTooHigh(rows) => format!("su tablero mide {rows} filas, y la primera pieza no puede entrar"),

        // The bot protocol
        Error::MessageHasNoType => "un mensaje debe ser un objeto con type".into(),
        Error::NoGameStarted => "no se ha empezado ninguna partida".into(),
        Error::NoSuchPiece(name) => format!("no existe la pieza {name}"),
        Error::ProtocolBoardSize => "board debe tener 40 filas de 10 celdas".into(),
        Error::DoesNotFit { piece, x, y } => format!("{piece} no cabe en x {x}, y {y}"),
        Error::QueueIsEmpty => "la cola está vacía".into(),
        Error::OutOfReach(piece) => format!("{piece} ni cae ni se alcanza con la reserva"),

        // Settings and starting options
        Error::SettingsTooBig => "pasa de 256 KiB".into(),
        Error::NotToml { line } => format!("no es TOML desde la línea {line}"),
        Error::SomeLinesNotToml => "tiene líneas que no son TOML".into(),
        Error::BrokenLine { line, detail } => format!("no se puede leer {line}: {detail}"),
        Error::NotASetting => "no es un ajuste".into(),
        Error::NotAKey(name) => format!("nombra {name}, que no es una tecla asignable"),
        Error::TooManyKeys(max) => format!("tiene más de {max} teclas"),
        Error::OnlyModernHasModes(edition) => format!("{edition} no tiene modos ni lee fumen: solo modern"),
        Error::InsideNeedsATutorial => "Por dentro solo muestra las cinco ediciones de tutorial, y no modern".into(),
        Error::FumenNeedsZen => "un fumen solo se practica en zen".into(),
        Error::NoLevelToChoose => "solo se elige nivel en marathon, endless y duel".into(),
        Error::LevelOutOfRange { level, top } => format!("el nivel debe ir de 1 a {top}, no {level}"),
        Error::GameOptionsWithCommand => "una edición, --mode, --level, --seed, --fumen y --tty inician una partida, y no van con un comando".into(),
        Error::ThemeTooBig => "un tema admite 16 KiB como mucho".into(),

        // Backups
        Error::BackupTooBig => "una copia admite 512 MiB, y 8 GiB descomprimida".into(),
        Error::InTheBackup(cause) => format!("el de la copia no se puede usar: {}", error(cause)),
        Error::BackupTookItsPlace => "el de la copia ha ocupado su lugar".into(),
        Error::CannotBeMerged => "el de la copia no se puede unir al de aquí, que no se puede leer".into(),
        Error::NotInABackup(name) => format!("{name} no es un archivo que pueda ir en una copia"),

        // Replays from other games
        Error::UnknownVersion { game, version, known } => format!("es una repetición de {game} de versión {version}, y solo se lee {known}"),
        Error::NotAsItWrites(game) => format!("la repetición de {game} está dañada; descárgala otra vez"),
        Error::OtherWell { width, height } => format!("su pozo mide {width} por {height}, y solo se puede mostrar el de 10 por 20"),
        Error::ImportTooLong => "tiene más de 24 horas de juego, o de 200.000 piezas".into(),
        Error::PackedIsDamaged => "la repetición comprimida está cortada o alterada".into(),
        Error::NoRounds => "no contiene ninguna partida".into(),
        Error::EmptyRound(round) => format!("nadie jugó la ronda {round}"),
        Error::NoSuchName { name, names } => format!("nadie se llama {name}: los jugadores son {names}"),
        Error::IsAnImport(game) => format!("es una repetición de {game}"),
        Error::NotAnImport => "no es una repetición de TETR.IO ni de Jstris".into(),
        Error::NotAMatch => "no es un encuentro con ataques".into(),
        Error::NoSuchRound { round, rounds } => format!("no hay ronda {round}: la última es la {rounds}"),
        Error::NoSuchPlayer { player, players } => format!("no hay jugador {player}: el último es el {players}"),
        Error::InRound { round, player, cause } => format!("ronda {round}, jugador {player}: {}", error(cause)),

        // Perfect clears
        Error::BadQueue(rest) => format!("la cola no se puede leer desde {rest}: sus partes son una letra, *pN o [LETRAS]pN"),
        Error::TooManyQueues(max) => format!("el patrón da más de {max} colas"),
        Error::QueueTooLong(max) => format!("la cola tiene más de {max} piezas"),
        Error::BoardAboveRows(rows) => format!("el tablero es más alto que las {rows} filas que borrar"),
        Error::ClearTooLong { pieces, max } => format!("la limpieza lleva {pieces} piezas, y se buscan {max} como mucho"),
        Error::SearchTooBig => "la búsqueda es demasiado grande: pide menos filas o menos colas".into(),

        // Training
        Error::PuzzleIsNotSolved => "esto no es un puzle: sus moves deben cumplir su aim en modern, con cinco piezas como mucho".into(),
        Error::TrainingTooBig => "los datos de entrenamiento admiten 4 MiB como mucho".into(),

        // Live play
        Error::NotAnAddress(text) => format!("{text} no es una dirección como 192.168.1.5:7878/sala"),
        Error::NoAnswer => "ningún servidor de salas responde ahí; puede estar caído, o la dirección puede estar mal".into(),
        Error::NotARelay => "lo que responde en esa dirección no es un servidor de Fangkuai".into(),
        Error::DesktopHasNoTls => "el escritorio no puede entrar en direcciones https o wss; ábrela en un navegador".into(),
        Error::PageNeedsTls => "una página https no puede entrar en esta dirección; ábrela directamente en el navegador".into(),
        Error::OtherVersion => "esa sala usa otra versión de Fangkuai; los dos jugadores y el servidor necesitan la misma".into(),
        Error::FriendMustUpdate => "el Fangkuai de tu amigo es demasiado antiguo para estas reglas; tiene que actualizarlo".into(),
        Error::RoomIsFull => "esa sala está llena".into(),
        Error::RelayIsBusy => "el servidor tiene demasiadas salas, o demasiadas de tu red; prueba más tarde".into(),
        Error::RoomTimedOut => "la sala llevaba demasiado tiempo abierta y se ha cerrado".into(),
        Error::RelayRefusedAMessage => "el servidor rechazó un mensaje y cerró la sala".into(),
        Error::CutOff => "estuviste sin conexión más de 15 segundos, y eso da por perdida la ronda en juego".into(),
        Error::FriendIsGone => "tu amigo se ha ido, o estuvo sin conexión más de 15 segundos".into(),
        Error::FriendLeft => "tu amigo ha salido de la sala".into(),
        Error::YouLeft => "has salido de la sala".into(),
        Error::ImpossibleKeys => "el juego de tu amigo envió jugadas imposibles, así que la partida ha terminado".into(),
        Error::FoundImpossible => "el juego de tu amigo no pudo reproducir tus jugadas, así que la partida ha terminado".into(),
        Error::RoomPlays(edition) => format!("en esa sala se juega a {edition}"),
        Error::NoGameOfTwo(edition) => format!("{edition} no tiene partida para dos; modern y duel sí"),
        Error::CannotListen { address, cause } => format!("no se puede escuchar en {address}: {}", error(cause)),
        Error::PageTooBig => "una página puede tener 16 MiB como máximo".into(),
        Error::ChallengeTooBig => "un reto puede tener 256 KiB como máximo".into(),
        Error::RunIsImpossible(piece) => format!("la partida no se puede reproducir desde su pieza {piece}"),
        Error::AlreadyInARoom => "sal antes de esta sala".into(),
    }
}

fn expected(wanted: Expected) -> String {
    match wanted {
        Expected::Whole { min, max } => format!("un entero de {min} a {max}"),
        Expected::Milliseconds => "un número entero de milisegundos".into(),
        Expected::SoftDrop => "un entero de 1 a 100, o \"instant\"".into(),
        Expected::TrueOrFalse => "true o false".into(),
        Expected::Name => "un nombre entre comillas".into(),
        Expected::Letters => "letras entre comillas".into(),
        Expected::List => "una lista".into(),
        Expected::Rows => "una lista de filas entre comillas".into(),
        Expected::TwoCounts => "dos cuentas de victorias".into(),
        Expected::TwoStrengths => "dos fuerzas de 0 a 5".into(),
        Expected::Shape(shape) => shape.into(),
        Expected::OneOf(choices) => format!("uno de {choices}"),
        Expected::Value => "un valor".into(),
        Expected::KeyNames => "una lista de teclas entre comillas".into(),
        Expected::Scale => "un número de 0.25 a 8".into(),
        Expected::Files => "un objeto de archivos empaquetados, por nombre".into(),
    }
}

fn subject(what: Subject) -> String {
    match what {
        Subject::Edition => "la edición".into(),
        Subject::Mode => "el modo".into(),
        Subject::RuleSet => "el reglamento".into(),
        Subject::Rule => "la regla".into(),
        Subject::Rank => "el rango".into(),
        Subject::Language => "el idioma".into(),
        Subject::Orientation => "la orientación".into(),
        Subject::Spin => "el spin".into(),
    }
}

fn place(line: Option<usize>, column: usize) -> String {
    match line {
        Some(line) => format!("la línea {line}, columna {column}"),
        None => format!("la columna {column}"),
    }
}

fn where_it_belongs(kind: FileKind) -> &'static str {
    match kind {
        FileKind::Replay => {
            "es una repetición; suéltala en el juego, o ejecuta: fangkuai replay FILE"
        }
        FileKind::Challenge => {
            "es un reto, sin teclas que revisar; para correrlo, suéltalo en el juego o ejecuta: fangkuai replay FILE"
        }
        FileKind::Puzzle => "es un puzle; suéltalo en el juego, o ejecuta: fangkuai replay FILE",
        FileKind::Fumen => "es un fumen; pégalo en el juego, o ejecuta: fangkuai --fumen TEXT",
        FileKind::Room => {
            "es la dirección de una sala; ábrela en un navegador, o pégala en el juego"
        }
        FileKind::Backup => {
            "es una copia de seguridad; suéltala sola en el juego, o ejecuta: fangkuai restore FILE"
        }
        FileKind::Theme => "es un tema; suéltalo solo en el juego",
        FileKind::Zip => {
            "es un zip de varios archivos; suéltalo en el juego o ejecuta: fangkuai add FILE"
        }
        FileKind::Settings => {
            "es el archivo de ajustes; para usar sus teclas y su manejo, suéltalo solo en el juego, o pégalo"
        }
        FileKind::StoredData => {
            "son datos guardados de entrenamiento y cifras; para llevarlos a otro dispositivo, usa Exportar todo"
        }
        FileKind::Lines => {
            "es una lista de partidas o tableros para un programa; ejecuta: fangkuai sim FILE, o: fangkuai solve FILE"
        }
        FileKind::PageAddress => "es una dirección de la página del juego; ábrela en un navegador",
        FileKind::WebPage => {
            "es una página web guardada, no una repetición; descarga la repetición desde su juego"
        }
    }
}
