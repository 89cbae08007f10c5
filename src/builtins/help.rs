//! The manual entries, from the declarations of the builtins and the comments of the prelude.

use crate::scripts::{GAME_LIBRARY, PRELUDE_TEXT};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, invalid, limits};
use itertools::Itertools;
use lang::library::nearest;
use std::fmt::{self, Display};

#[derive(serde::Serialize)]
pub struct Entry {
    pub name: String,
    pub subject: String,
    pub signature: String,
    pub summary: String,
    pub example: String,
    /// What the example prints.
    pub result: String,
}

pub fn entries() -> Vec<Entry> {
    let declared = crate::SUBJECTS.iter().flat_map(|(subject, all)| {
        all.iter().map(|builtin| Entry {
            name: builtin.name().into(),
            subject: subject.to_string(),
            signature: builtin.signature.into(),
            summary: builtin.summary.into(),
            example: builtin.example[0].into(),
            result: builtin.example[1].into(),
        })
    });
    let texts = GAME_LIBRARY.iter().chain(&[("classic names", PRELUDE_TEXT)]);
    declared
        .chain(texts.flat_map(|(subject, text)| text.split("\n\n").filter_map(|paragraph| defined(subject, paragraph))))
        .collect()
}

/// A paragraph of the prelude: `##` lines of summary, `#>` an example, `#=` its result, and a definition.
fn defined(subject: &str, paragraph: &str) -> Option<Entry> {
    let marked = |mark: &str, glue: &str| paragraph.lines().filter_map(|line| line.strip_prefix(mark)).join(glue);
    let heads = paragraph
        .lines()
        .filter(|line| line.starts_with(char::is_alphabetic))
        .filter_map(|line| line.split_once(") ="));
    let signature = heads.map(|(head, _)| format!("{head})")).join(", ");
    let name = signature.split_once('(')?.0.into();
    Some(Entry {
        name,
        subject: subject.into(),
        signature,
        summary: marked("## ", " "),
        example: marked("#> ", "\n"),
        result: marked("#= ", "\n"),
    })
}

/// A method that is known by the names of people, and that no function is named for.
struct Method {
    /// In lower case, with spaces for hyphens.
    names: &'static [&'static str],
    summary: &'static str,
    functions: &'static [&'static str],
    page: &'static str,
}

const METHODS: &[Method] = &[
    Method {
        names: &["zeilberger", "creative telescoping", "sister celine"],
        summary: "Zeilberger's creative telescoping finds a recurrence for a definite sum, with a certificate.",
        functions: &["recurrence", "prove", "closed_form"],
        page: "identities",
    },
    Method {
        names: &["gosper", "telescoping"],
        summary: "Gosper's algorithm sums a hypergeometric term by telescoping.",
        functions: &["closed_form", "prove"],
        page: "identities",
    },
    Method {
        names: &["petkovsek", "petkovšek", "hyper"],
        summary: "Petkovšek's algorithm finds the hypergeometric solutions of a recurrence.",
        functions: &["closed_form"],
        page: "identities",
    },
    Method {
        names: &["wz", "wilf", "wilf zeilberger", "wz pair"],
        summary: "A proof in the manner of Wilf and Zeilberger is a rational certificate. `export` writes it out.",
        functions: &["prove", "export", "recurrence"],
        page: "identities",
    },
    Method {
        names: &["almkvist", "almkvist zeilberger"],
        summary: "The Almkvist-Zeilberger algorithm finds a recurrence for a definite integral.",
        functions: &["recurrence", "integral", "prove"],
        page: "identities",
    },
    Method {
        names: &["groebner", "gröbner", "grobner", "buchberger", "elimination"],
        summary: "A Groebner basis eliminates unknowns from polynomial equations.",
        functions: &["groebner_basis", "solve", "resultant"],
        page: "polynomials",
    },
    Method {
        names: &["ore", "holonomic", "d finite", "closure properties"],
        summary: "Recurrence and differential operators have products, common multiples and conversions.",
        functions: &["shift", "derivative", "lclm", "symmetric_product", "to_differential", "to_recurrence"],
        page: "operators",
    },
    Method {
        names: &["berlekamp massey", "gfun"],
        summary: "Recurrences and generating functions are guessed from terms.",
        functions: &["guess"],
        page: "guessing",
    },
    Method {
        names: &["lll", "pslq"],
        summary: "Integer relations are found by the lattice reduction of Lenstra, Lenstra and Lovász.",
        functions: &["integer_relation", "identify"],
        page: "guessing",
    },
    Method {
        names: &["pollard", "ecm", "quadratic sieve", "siqs", "mpqs"],
        summary: "Integers are factored by Pollard's rho method, elliptic curves and the quadratic sieve.",
        functions: &["factor"],
        page: "primes-and-digits",
    },
    Method {
        names: &["rademacher", "hardy ramanujan"],
        summary: "The series of Hardy, Ramanujan and Rademacher counts the partitions of a large number.",
        functions: &["partitions"],
        page: "primes-and-digits",
    },
];

/// The method of this name, however it is written, as in `Wilf-Zeilberger` or `Gosper's algorithm`.
fn method(topic: &str) -> Option<&'static Method> {
    let topic = topic.to_lowercase().replace("'s", "").replace(['-', '–', '_'], " ");
    let name = topic.split_whitespace().filter(|word| !["algorithm", "method"].contains(word)).join(" ");
    METHODS.iter().find(|method| method.names.contains(&name.as_str()))
}

/// The entries for a name, a subject or a method.
pub fn find(topic: &str) -> Result<Vec<Entry>> {
    let (found, others): (Vec<_>, Vec<_>) =
        entries().into_iter().partition(|entry| entry.name == topic || entry.subject == topic);
    if !found.is_empty() {
        return Ok(found);
    }
    if let Some(method) = method(topic) {
        let place = |entry: &Entry| method.functions.iter().position(|name| *name == entry.name);
        return Ok(others.into_iter().filter(|entry| place(entry).is_some()).arranged_by_key(place).collect());
    }
    let methods = METHODS.iter().map(|method| method.names[0].to_string());
    let advice = nearest(topic, others.into_iter().flat_map(|entry| [entry.name, entry.subject]).chain(methods))
        .map(|near| format!("; did you mean `{near}`?"));
    invalid(format!("there is no help on `{topic}`{}", advice.unwrap_or_default()))
}

/// The text for a name, a subject, a method or `limits`, or the list of all names.
pub fn text(topic: Option<&str>) -> Result<String> {
    match topic {
        Some("limits") => Ok(limits::ALL.iter().map(|limit| format!("{:>14}  {}", limit.most, limit.name)).join("\n")),
        Some(topic) => {
            let pointer =
                method(topic).map(|Method { summary, page, .. }| format!("{summary}\nSee docs/{page}.md.\n\n"));
            Ok(pointer.unwrap_or_default() + &find(topic)?.iter().join("\n\n"))
        }
        None => {
            let subjects = entries().into_iter().chunk_by(|entry| entry.subject.clone());
            let lists = subjects
                .into_iter()
                .map(|(subject, all)| format!("{subject}\n{}", wrapped(&all.map(|entry| entry.name).join(" "))))
                .join("\n");
            Ok(format!("{lists}\n\nAsk for help on a name, on a subject, or on limits."))
        }
    }
}

fn wrapped(text: &str) -> String {
    let mut lines = vec![String::from(" ")];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 80 => line.extend([" ", word]),
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.join("\n")
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}\n{}\n\n  > {}\n  {}",
            self.signature,
            wrapped(&self.summary),
            self.example,
            self.result.replace('\n', "\n  ")
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_prints_its_result() {
        // The examples name files from the top of the checkout.
        std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).unwrap();
        let outcome =
            |entry: &Entry| crate::interpreter().eval(&entry.example).unwrap_or_else(|error| error.to_string());
        let is_right = |entry: &Entry| entry.example.contains(&entry.name) && outcome(entry).trim_end() == entry.result;
        let wrong = entries()
            .iter()
            .filter(|entry| !is_right(entry))
            .map(|entry| format!("{}\n{}", entry.example, outcome(entry)))
            .join("\n");
        assert!(wrong.is_empty(), "{wrong}");
    }

    #[test]
    fn no_name_is_declared_twice() {
        assert_eq!(entries().iter().map(|entry| &entry.name).duplicates().join(" "), "");
    }

    #[test]
    fn every_method_leads_to_its_functions_and_to_a_page() {
        for Method { names, functions, page, .. } in METHODS {
            let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
            assert!(docs.join(page).with_extension("md").exists(), "{page}");
            for name in *names {
                assert_eq!(find(name).unwrap().iter().map(|entry| &entry.name).collect_vec(), *functions, "{name}");
            }
        }
        assert_eq!(text(Some("Gosper's algorithm")).unwrap(), text(Some("gosper")).unwrap());
    }

    /// Set `UPDATE_REFERENCE=1` to rewrite the page.
    #[test]
    fn the_reference_page_is_up_to_date() {
        let mut page = String::from("# Reference\n\nGenerated from the declarations that `surmise help` shows.\n");
        for (subject, all) in &entries().iter().chunk_by(|entry| &entry.subject) {
            page += &format!("\n## {}{}\n", subject[..1].to_uppercase(), &subject[1..]);
            for Entry { signature, summary, example, result, .. } in all {
                page += &format!("\n### `{signature}`\n\n{summary}\n\n```\n> {example}\n{result}\n```\n");
            }
        }
        page += "\n## Limits\n\n| Limit on | Value |\n|---|---|\n";
        page.extend(limits::ALL.iter().map(|limit| format!("| {} | {} |\n", limit.name, limit.most)));
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference.md");
        if std::env::var_os("UPDATE_REFERENCE").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap().replace("\r\n", "\n") == page,
            "run the tests with UPDATE_REFERENCE=1"
        );
    }
}
