//! Reading the table's definitions, which are written as terms print.
//!
//! ```text
//! choice  = "if" either "then" either "else" choice | either
//! either  = both {"or" both}
//! both    = compare {"and" compare}
//! compare = sum [relation sum]
//! sum     = ["-"] product {("+" | "-") product}
//! product = power {("*" | "/" | "mod") power}
//! power   = atom ["!"] ["^" atom]
//! atom    = number | name | "(" choice ")" | name "(" choice {"," choice} ")"
//!         | fold "(" choice "," name "=" sum ".." sum ")"
//! ```
//!
//! The text is the program's own, so a mistake in it is a panic. A test prints each term and gets the text back.

use crate::symbolic::notation::{connected, function, symbol, when};
use check::term::{Decimal, Fold, FoldOperator, Identifier, Relation, Term};

const RELATIONS: [(&str, Relation); 6] = [
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

pub(super) fn read(text: &str) -> Term {
    let mut reader = Reader { rest: text };
    let term = reader.choice();
    assert!(reader.rest.is_empty(), "`{}` is left over in `{text}`", reader.rest);
    term
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Spaces are part of the signs, since printing puts them in fixed places.
    fn take(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) {
        assert!(self.take(sign), "expected `{sign}` before `{}`", self.rest);
    }

    fn then(&mut self, sign: &str, part: fn(&mut Self) -> Term) -> Term {
        self.expect(sign);
        part(self)
    }

    fn separated(&mut self, separator: &str, part: fn(&mut Self) -> Term) -> Vec<Term> {
        let mut parts = vec![part(self)];
        while self.take(separator) {
            parts.push(part(self));
        }
        parts
    }

    fn word(&mut self) -> &'a str {
        let length = self.rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(self.rest.len());
        assert!(length > 0, "expected a name or a number before `{}`", self.rest);
        let word;
        (word, self.rest) = self.rest.split_at(length);
        word
    }

    fn choice(&mut self) -> Term {
        if !self.take("if ") {
            return self.either();
        }
        when(self.either(), self.then(" then ", Self::either), self.then(" else ", Self::choice))
    }

    fn either(&mut self) -> Term {
        connected(Term::Or, self.separated(" or ", Self::both))
    }

    fn both(&mut self) -> Term {
        connected(Term::And, self.separated(" and ", Self::compare))
    }

    fn compare(&mut self) -> Term {
        let left = self.sum();
        match RELATIONS.into_iter().find(|(sign, _)| self.take(&format!(" {sign} "))) {
            Some((_, relation)) => left.compared(relation, self.sum()),
            None => left,
        }
    }

    fn sum(&mut self) -> Term {
        let (mut summands, mut is_negative) = (Vec::new(), self.take("-"));
        loop {
            summands.push(if is_negative { self.product().negative() } else { self.product() });
            is_negative = self.take(" - ");
            if !is_negative && !self.take(" + ") {
                return Term::sum_of(summands);
            }
        }
    }

    fn product(&mut self) -> Term {
        let mut factors = vec![self.power()];
        loop {
            if self.take("*") {
                factors.push(self.power());
            } else if self.take("/") {
                factors = vec![Term::product_of(factors).over(self.power())];
            } else if self.take(" mod ") {
                factors = vec![Term::product_of(factors).modulo(self.power())];
            } else {
                return Term::product_of(factors);
            }
        }
    }

    fn power(&mut self) -> Term {
        let atom = self.atom();
        let base = if self.take("!") { function("factorial", [atom]) } else { atom };
        if self.take("^") { base.power(self.atom()) } else { base }
    }

    fn atom(&mut self) -> Term {
        if self.take("(") {
            let inner = self.choice();
            self.expect(")");
            return inner;
        }
        let word = self.word();
        if !self.take("(") {
            return Decimal::try_from(word.to_owned()).map_or_else(|_| symbol(word), Term::Integer);
        }
        let term = match FoldOperator::ALL.into_iter().find(|operator| operator.name() == word) {
            Some(operator) => self.fold(operator),
            None => function(word, self.separated(", ", Self::choice)),
        };
        self.expect(")");
        term
    }

    fn fold(&mut self, operator: FoldOperator) -> Term {
        let body = self.choice();
        self.expect(", ");
        let variable = Identifier::fixed(self.word());
        let (from, to) = (self.then(" = ", Self::sum), self.then("..", Self::sum));
        Term::Fold(Box::new(Fold { operator, body, variable, from, to }))
    }
}
