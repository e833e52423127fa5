//! Each format, as its tool writes it and as people save it again. All fixtures are made up.

mod annotations;
mod counts;
mod damage;
mod folders;
mod genes;
mod genomes;
mod long;
mod networks;
mod sequences;
mod tables;

use std::fmt::Debug;
use std::io::Write;

use protscales::Result;
use protscales::io::Source;

/// A file whose columns are written as `|`, and whose bars as `¦`.
fn tabbed(text: &str) -> String {
    text.replace('|', "\t").replace('¦', "|")
}

fn file(name: &str, text: &str) -> Source {
    Source { bytes: Some(tabbed(text).into()), ..name.parse().unwrap() }
}

/// The same table after editors, spreadsheets and archivers have had it.
fn resaved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let text = tabbed(text);
    let separated = |separator: &str, quote: fn(&str) -> bool| {
        let cell = |cell: &str| {
            if quote(cell) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() }
        };
        text.lines()
            .map(|line| line.split('\t').map(cell).collect::<Vec<_>>().join(separator) + "\n")
            .collect::<String>()
    };
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(text.as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("a.gz", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&gzip).unwrap();
    vec![
        ("as it is", text.clone().into()),
        ("CRLF and a mark", format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end_matches('\n').into()),
        ("empty rows", format!("\n{}", text.replace('\n', "\n\t\t\n")).into()),
        ("a title", format!("Table S1. Résumé of the data\n\n{text}").into()),
        ("commas", separated(",", |cell| cell.contains([',', '"'])).into()),
        ("semicolons", separated(";", |cell| cell.contains([';', '"'])).into()),
        ("all quoted", separated(",", |_| true).into()),
        ("UTF-16", format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("gzip", gzip),
        ("gzip in a zip archive", zip.finish().unwrap().into_inner()),
    ]
}

#[track_caller]
fn assert_reads<T: PartialEq<E> + Debug, E: Debug>(
    name: &str,
    text: &str,
    read: impl Fn(&Source) -> Result<T>,
    expected: E,
) {
    for (form, bytes) in resaved(text) {
        let found = read(&Source { bytes: Some(bytes.into()), ..name.parse().unwrap() })
            .unwrap_or_else(|error| panic!("{form}: {error}\n{text}"));
        assert_eq!(found, expected, "{form}\n{text}");
    }
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}
