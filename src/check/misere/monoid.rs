//! The commutative monoid that a presentation defines.
//!
//! Each relation rewrites a word to an earlier one. Starting from 1, multiplying by generators and rewriting gives a
//! closed set of words, so the monoid has at most so many elements. If the generators commute as maps of that set and
//! satisfy the relations, the monoid acts on it and takes 1 to every word, so it has at least so many.

use crate::certificate::misere::{MisereQuotient, Word};
use crate::limits::{QUOTIENT_GENERATORS, QUOTIENT_ORDER, STEP, Work};
use crate::ordered::singleton;
use crate::rejection::{Result, malformed, require};
use std::collections::BTreeMap;

/// The elements are numbered, and 0 is the identity.
pub(super) struct Monoid {
    /// For each generator, its product with each element.
    actions: Vec<Vec<usize>>,
    products: Vec<Vec<u16>>,
}

/// The generators of the left side with their exponents, and the exponents of the right.
type Rule = (Vec<(usize, usize)>, Vec<usize>);

fn exponents(word: &Word, generators: usize) -> Result<Vec<usize>> {
    if word.0.len() != generators {
        return malformed("a word needs an exponent for each generator");
    }
    word.0.iter().map(|exponent| QUOTIENT_ORDER.admit(exponent.0)).collect()
}

fn rule([left, right]: &[Word; 2], generators: usize) -> Result<Rule> {
    let (left, right) = (exponents(left, generators)?, exponents(right, generators)?);
    if left.iter().rev().le(right.iter().rev()) {
        return malformed("a relation must lower the last exponent that it changes");
    }
    Ok((left.into_iter().enumerate().rev().filter(|&(_, exponent)| exponent > 0).collect(), right))
}

fn rewritten(mut word: Vec<usize>, rules: &[Rule], work: &Work) -> Result<Vec<usize>> {
    loop {
        let mut steps = word.len();
        let divides = |(left, _): &&Rule| {
            left.iter().inspect(|_| steps += 1).all(|&(generator, exponent)| word[generator] >= exponent)
        };
        let found = rules.iter().find(divides);
        work.spend_on(steps, 2)?;
        let Some((left, right)) = found else { return Ok(word) };
        left.iter().for_each(|&(generator, exponent)| word[generator] -= exponent);
        word.iter_mut()
            .zip(right)
            .try_for_each(|(ours, more)| QUOTIENT_ORDER.admit(*ours + more).map(|sum| *ours = sum))?;
    }
}

impl Monoid {
    pub fn presented(claim: &MisereQuotient, work: &Work) -> Result<Self> {
        let (generators, order) =
            (QUOTIENT_GENERATORS.admit(claim.generators.0)?, QUOTIENT_ORDER.admit(claim.order.0)?);
        work.spend_on(order * (order + generators * generators), 4)?;
        work.keep((order * (order / 4 + 3 * generators) + 3 * claim.relations.len() * generators) as u64)?;
        let rules = claim.relations.iter().map(|relation| rule(relation, generators)).collect::<Result<Vec<_>>>()?;

        // Each word comes with the earlier one and the generator that first gave it.
        let mut words = vec![(vec![0; generators], 0, 0)];
        let mut numbers = singleton::<BTreeMap<_, _>, _>((words[0].0.clone(), 0));
        let (mut actions, mut done) = (vec![Vec::new(); generators], 0);
        while done < words.len() {
            for (generator, action) in actions.iter_mut().enumerate() {
                work.spend(4 * STEP)?;
                let mut word = words[done].0.clone();
                word[generator] += 1;
                action.push(*numbers.entry(rewritten(word, &rules, work)?).or_insert_with_key(|word| {
                    words.push((word.clone(), done, generator));
                    words.len() - 1
                }));
            }
            require(words.len() <= order, "the relations leave more words than the order")?;
            done += 1;
        }
        require(words.len() == order, "the monoid has fewer elements than the order")?;
        let commute = |a: &[usize], b: &[usize]| (0..order).all(|x| a[b[x]] == b[a[x]]);
        require(actions.iter().all(|a| actions.iter().all(|b| commute(a, b))), "rewriting gives two results")?;

        let narrow = |element: usize| u16::try_from(element).expect("the limit on the order is below 2^16");
        let mut products: Vec<Vec<u16>> = vec![(0..order).map(narrow).collect()];
        for &(_, earlier, generator) in &words[1..] {
            products.push(products[earlier].iter().map(|&x| narrow(actions[generator][usize::from(x)])).collect());
        }
        let monoid = Self { actions, products };
        for [left, right] in &claim.relations {
            require(monoid.element(left, work)? == monoid.element(right, work)?, "rewriting gives two results")?;
        }
        Ok(monoid)
    }

    pub fn order(&self) -> usize {
        self.products.len()
    }

    pub fn times(&self, a: usize, b: usize) -> usize {
        self.products[a][b].into()
    }

    pub fn element(&self, word: &Word, work: &Work) -> Result<usize> {
        let exponents = exponents(word, self.actions.len())?;
        work.spend(STEP + 2 * (exponents.len() + exponents.iter().sum::<usize>()) as u64)?;
        let powers = self.actions.iter().zip(exponents);
        Ok(powers.fold(0, |x, (action, exponent)| (0..exponent).fold(x, |x, _| action[x])))
    }
}
