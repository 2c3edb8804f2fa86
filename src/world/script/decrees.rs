//! Parses the verbs by which a mayor governs.

use super::locations::ScriptLocation;
use super::words::{parse_keyword, split_first_word};
use crate::city::{Gazetteer, Service, WorksKind};
use crate::game::{Decree, MAX_AMOUNT, MAX_DAYS_TO_RUN, MAX_FUNDING_PERCENT, MAX_TAX_PERCENT};
use crate::recipe::{DIFFICULTIES, InputError, excerpt};

const VERBS: [&str; 7] = ["mayor", "tax", "fund", "borrow", "repay", "days", "ignite"];

pub fn is_decree_verb(word: &str) -> bool {
    VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

/// Parses what follows one of the verbs, which is in lower case.
pub fn parse_decree(gazetteer: &Gazetteer, verb: &str, text: &str) -> Result<Decree, InputError> {
    Ok(match verb {
        "mayor" if text.is_empty() => Decree::TakeOffice(gazetteer.city.recipe.choices.difficulty),
        "mayor" => Decree::TakeOffice(parse_keyword(text, &DIFFICULTIES)?),
        "tax" => Decree::Tax {
            percent: parse_percent("the tax", text, MAX_TAX_PERCENT)?,
        },
        "fund" => {
            let (service, percent) = split_first_word(text);
            Decree::Fund {
                service: parse_service(service)?,
                percent: parse_percent("the funding", percent, MAX_FUNDING_PERCENT)?,
            }
        }
        "borrow" => Decree::Borrow(parse_whole(
            "the amount",
            text.trim_start_matches('$'),
            MAX_AMOUNT,
        )?),
        "repay" => Decree::Repay(parse_whole(
            "the amount",
            text.trim_start_matches('$'),
            MAX_AMOUNT,
        )?),
        "days" => Decree::RunDays(parse_whole("the number of days", text, MAX_DAYS_TO_RUN)?),
        _ => Decree::Ignite {
            near: ScriptLocation::parse(gazetteer, text)?.position(),
        },
    })
}

/// A service goes by its own name, or by that of any of its works.
fn parse_service(word: &str) -> Result<Service, InputError> {
    let mut works = WorksKind::ALL.iter().map(|kind| kind.traits());
    match works.find(|traits| traits.name.eq_ignore_ascii_case(word)) {
        Some(traits) => Ok(traits.service),
        None => parse_keyword(word, &Service::ALL.map(|service| (service.name(), service))),
    }
}

fn parse_percent(name: &str, text: &str, max: u8) -> Result<u8, InputError> {
    Ok(parse_whole(name, text.trim_end_matches('%'), max.into())? as u8)
}

/// Parses a whole number, which may have commas between its thousands.
fn parse_whole(name: &str, text: &str, max: u32) -> Result<u32, InputError> {
    let text = text.trim();
    let has_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    match text.replace(',', "").parse::<f64>() {
        Ok(number)
            if has_thousands
                && number.fract() == 0.0
                && (0.0..=f64::from(max)).contains(&number) =>
        {
            Ok(number as u32)
        }
        _ => Err(InputError(format!(
            "{name} is \"{}\", but must be a whole number from 0 to {max}",
            excerpt(text)
        ))),
    }
}
