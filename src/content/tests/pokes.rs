use crate::content::pokes::{Poke, parse_code, parse_file};

fn poke(address: u16, value: u8) -> Poke {
    Poke {
        bank: None,
        address,
        value: Some(value),
        original: None,
    }
}

#[test]
fn every_spelling_of_a_code_gives_the_same_pokes() {
    for code in [
        r"M 8 40000 1 0\nZ 8 40001 255 0",
        "m  8 40000   1   0\r\nz  8 40001 255   0\r\n",
        "POKE 40000,1: POKE 40001,255",
        "poke40000, 1+40001 255",
        "$9C40,1;0x9c41,FFh",
    ] {
        assert_eq!(parse_code(code), Ok(vec![poke(40000, 1), poke(40001, 255)]));
    }
    let banked = parse_code("Z 3 49152 0 53").unwrap()[0];
    assert_eq!((banked.bank, banked.original), (Some(3), Some(53)));
}

#[test]
fn a_bad_code_names_its_fault() {
    for (code, fault) in [
        ("POKE 40000", "neither POKE"),
        ("POKE 40000,1: lives", "\"lives\""),
        ("POKE 100,1", "address 100"),
        ("POKE 65536,1", "address 65536"),
        ("POKE 40000,256", "value 256"),
        ("Z 9 40000 1 0", "bank 9"),
        ("Z 8 40000 256 0", "leaves the value to the player"),
        (" ", "no pokes"),
    ] {
        let message = parse_code(code).unwrap_err().to_string();
        assert!(message.contains(fault), "{code}: {message}");
    }
}

#[test]
fn a_pok_file_keeps_its_good_trainers() {
    let file = "NInfinite lives  \r\nM  8 40000   1   0\r\nZ  8 40001   2   0\r\n\
                NBroken\r\nM 8 40002 1 0\r\nZ 8 4\r\nNA note\r\nNLives\r\nZ 8 40003 256 0\r\nY\r\n";
    let (trainers, faults) = parse_file(file.as_bytes());
    let names: Vec<&str> = trainers.iter().map(|it| &it.name[..]).collect();
    assert_eq!(names, ["Infinite lives", "Lives"]);
    assert_eq!(trainers[0].pokes, [poke(40000, 1), poke(40001, 2)]);
    assert_eq!(trainers[1].pokes[0].value, None);
    assert!(matches!(&faults[..], [fault] if fault.starts_with("line 6: ")));
}
