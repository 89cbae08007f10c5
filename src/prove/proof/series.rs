//! The proofs about generating functions, limits and q-series, for people.

use super::{Markup, math};
use algebra::exact::{Result, undecided};
use algebra::symbolic::notation::{call, function};
use check::Rejection;
use check::certificate::Certificate;
use check::certificate::derivation::Embedded;
use check::certificate::generating_function::{Comparison, Recurrence, Reduction, Rewrite};
use check::certificate::limit::{Convergence, KnownSeries, WzPair};
use check::certificate::q_series::{Multiplier, Telescoping};
use check::limit::{fast_term, limits_in, obligation, slow_series};
use check::term::{Constant, Fold, FoldOperator, Identifier, Term, Theorem};

/// The checker has accepted the certificate, so it refuses none of its parts.
fn accepted<T>(part: std::result::Result<T, Rejection>) -> Result<T> {
    part.or_else(|rejection| undecided(rejection.to_string()))
}

fn from_zero(body: Term, variable: &Identifier) -> Term {
    let (operator, to) = (FoldOperator::Sum, Term::Constant(Constant::Infinity));
    Term::Fold(Box::new(Fold { operator, body, variable: variable.clone(), from: 0.into(), to }))
}

fn by_generating_functions(Comparison { variable, from, exponential }: &Comparison) -> Result<String> {
    let (n, from, sort) =
        (math(&Term::Symbol(variable.clone()))?, from.0, if *exponential { "exponential" } else { "ordinary" });
    let early = if from > 0 { format!("agree for ${n} < {from}$, and from there on ") } else { String::new() };
    Ok(format!("{early}have the same {sort} generating function in ${n}$, since each sum is a convolution."))
}

impl Markup {
    fn shown(self, term: &Term) -> Result<String> {
        Ok(self.display(&math(term)?))
    }

    fn by_another_kind(self, Embedded(proof): &Embedded) -> String {
        format!("That has a certificate of the kind{}", self.verbatim(proof.kind()))
    }

    fn recurrence(self, recurrence: &Recurrence) -> Result<String> {
        let Recurrence { term, variable, name, from, operator, boundary, antiderivatives } = recurrence;
        let n = Term::Symbol(variable.clone());
        let left = operator.iter().enumerate().fold(Term::from(0), |sum, (lag, c)| {
            if *c == 0.into() { sum } else { sum + c.clone() * call(name, n.clone() - lag) }
        });
        let mut text = format!(
            "Let{}For ${} \\ge {}$ we have",
            self.shown(&call(name, n.clone()).equal_to(term.clone()))?,
            math(&n)?,
            from.0
        );
        text += &self.shown(&left.equal_to(boundary.clone()))?;
        text += match (term, antiderivatives.len()) {
            (Term::Fold(_), _) => "since the same combination of the integrands is the derivative of",
            (_, 1) => {
                "since a coefficient is a residue, and the same combination of the integrands is the derivative of"
            }
            _ => {
                "since a coefficient is a residue, and the same combination of the integrands is the sum of the derivatives, from the innermost variable on, of"
            }
        };
        antiderivatives.iter().try_fold(text, |text, one| Ok(text + &self.shown(one)?))
    }

    fn reduction(self, Reduction { rewrites, rest }: &Reduction) -> Result<String> {
        let mut text = String::new();
        for rewrite in rewrites {
            text += &match rewrite {
                Rewrite::Recurrence(recurrence) => self.recurrence(recurrence)?,
                Rewrite::Value(it) => {
                    let method =
                        if it.antiderivative.is_some() { "An antiderivative gives" } else { "Expanding gives" };
                    format!("{method}{}", self.shown(&it.term.clone().equal_to(it.value.clone()))?)
                }
                Rewrite::Solution { name, value, comparison } => format!(
                    "By induction{}With this formula the two sides of the recursion {}\n\n",
                    self.shown(&call(name, Term::Symbol(comparison.variable.clone())).equal_to(value.clone()))?,
                    by_generating_functions(comparison)?
                ),
                Rewrite::Identity(comparison) => format!("The two sides {}", by_generating_functions(comparison)?),
            };
        }
        Ok(text
            + &rest.as_ref().map_or(String::new(), |rest| {
                format!("What is left is the claim for these recursions. {}", self.by_another_kind(rest))
            }))
    }

    fn wz_pair(self, pair: &WzPair) -> Result<String> {
        let [n, k] = ["n", "k"].map(|name| Term::Symbol(Identifier::fixed(name)));
        let at = |name, right: i64, up: i64| function(name, [n.clone() + right, k.clone() + up]);
        let ratios = [(at("F", 1, 0), &pair.across), (at("F", 0, 1), &pair.down), (at("G", 0, 0), &pair.certificate)];
        let shown = ratios.into_iter().map(|(top, ratio)| self.shown(&(top / at("F", 0, 0)).equal_to(ratio.clone())));
        Ok(format!(
            "Let $F(0, 0) = 1$ and{}This is a WZ pair: $F(n + 1, k) - F(n, k) = G(n, k + 1) - G(n, k)$. Each step in $n$ shrinks $F$ by \
             the factor ${}$ at least, and $G$ tends to 0 as $k$ grows. So $\\sum G(n, 0) = \\sum F(0, k)$, which is",
            shown.collect::<Result<String>>()?,
            math(&pair.rate)?
        ))
    }

    fn convergence(
        self,
        theorem: &Theorem,
        fold: &Fold,
        Convergence { decomposition, proof }: &Convergence,
    ) -> Result<String> {
        let k = &fold.variable;
        let mut text = format!("Consider{}", self.shown(&Term::Fold(Box::new(fold.clone())))?);
        text += &format!("For ${} \\ge {}$ we have", math(&Term::Symbol(k.clone()))?, decomposition.from.0);
        text += &self.shown(&accepted(obligation(theorem, fold, decomposition))?.statement)?;
        text += &self.by_another_kind(proof);
        if decomposition.tail != 0.into() {
            text += &format!(
                "The part with ${}$ telescopes, and its limit follows from its leading terms. ",
                math(&decomposition.tail)?
            );
        }
        if decomposition.remainder.is_some() {
            text += "The last part falls at least by $k/(k + 2)$ a step, so from the index $N$ it adds up to at most $N + 1$ times its first term. ";
        }
        for (_, series) in &decomposition.multiples {
            text += &match series {
                KnownSeries::Classical(series) => {
                    let stated = accepted(series.stated(k))?;
                    let gammas =
                        |all: Vec<Term>| Term::product_of(all.into_iter().map(|x| function("gamma", [x])).collect());
                    let value = stated.value * gammas(stated.above) / gammas(stated.below);
                    format!("It is classical that{}", self.shown(&from_zero(stated.term, k).equal_to(value))?)
                }
                KnownSeries::Accelerated(it) => {
                    let (fast, slow) = (accepted(fast_term(&it.pair, k))?, accepted(slow_series(&it.pair, k))?);
                    let equation = from_zero(fast, k).equal_to(Term::Fold(Box::new(slow.clone())));
                    self.wz_pair(&it.pair)? + &self.shown(&equation)? + &self.convergence(theorem, &slow, &it.slow)?
                }
            };
        }
        Ok(text)
    }

    fn q_telescoping(self, Telescoping { variable, from, operator, sums, .. }: &Telescoping) -> Result<String> {
        let (n, difference) = (Term::Symbol(variable.clone()), Identifier::fixed("D"));
        let left = operator
            .iter()
            .enumerate()
            .fold(Term::from(0), |sum, (i, c)| sum + c.clone() * call(&difference, n.clone() + i));
        let mut text = format!("Let $D$ be the difference of the sides. For ${} \\ge {}$ we have", math(&n)?, from.0);
        text += &self.shown(&left.equal_to(0))?;
        for sum in sums {
            text += &format!(
                "The same combination of the terms of a sum is the forward difference of{}",
                self.shown(&sum.term)?
            );
        }
        Ok(
            text + "What the ends of the sums leave cancels against the other terms. The first values of $D$ are 0 by direct computation."
        )
    }

    fn sturm(Multiplier { level, shift, product, filler }: &Multiplier) -> String {
        let factors: String = product.iter().map(|(d, r)| format!(" E_{{{}}}^{{{r}}}", d.0)).collect();
        let filler = match filler.0 {
            0 => String::new(),
            power => {
                format!(" Modulo $m = p^e$, each series may also be multiplied by $(E_1^m/E_p^{{m/p}})^{{{power}}}$.")
            }
        };
        format!(
            "Let $E_d = \\prod_{{k \\ge 1}} (1 - q^{{dk}})$, and multiply the generating function of the statement by $q^{{{shift}}}{factors}$.{filler} \
             That gives holomorphic modular forms of one weight and character on $\\Gamma_0({})$. The statement holds up to Sturm's bound by \
             direct computation, and so for all indices.",
            level.0
        )
    }

    /// The proof, if the certificate is of one of these kinds.
    pub(super) fn series(self, certificate: &Certificate, theorem: &Theorem) -> Result<Option<String>> {
        Ok(Some(match certificate {
            Certificate::GeneratingFunction(_, reduction) => self.reduction(reduction)?,
            Certificate::Limit(_, it) => {
                let all = limits_in(&theorem.statement)
                    .zip(&it.limits)
                    .map(|(fold, one)| self.convergence(theorem, fold, one));
                all.collect::<Result<String>>()?
                    + "With the first terms added, the statement is one about known constants."
            }
            Certificate::QTelescoping(_, telescoping) => self.q_telescoping(telescoping)?,
            Certificate::EtaQuotient(_, multiplier) => Self::sturm(multiplier),
            _ => return Ok(None),
        }))
    }
}
