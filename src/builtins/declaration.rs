//! What a builtin declares, and how a call is held to it.

use super::{Call, tabulated};
use algebra::functions::{self, Entry, Gives};
use check::term::{Function, Term};
use lang::Interpreter;
use lang::binders::Binders;
use lang::error::{Result, fail, fail_at, undecided};
use lang::function::Env;
use lang::primitive::{Form, Primitive, Scoping, Shortcut, Site, Written};
use lang::quote::{Quoted, Quoter};
use lang::source::Span;
use lang::stream::Stream;
use lang::syntax::Argument;
use lang::value::Value;
use std::ops::RangeInclusive;

type OnValues = fn(&mut Interpreter, &Call) -> Result<Value>;
type OnSyntax = fn(&mut Interpreter, &Written) -> Result<Value>;
type QuoteTerm = fn(&mut Quoter, &Written) -> Result<Term>;
type QuoteStructure = fn(&mut Quoter, &Written) -> Result<Quoted>;

#[derive(Clone, Copy)]
enum Quote {
    Term(QuoteTerm),
    Structure(QuoteStructure),
}

/// Beside the functions of terms and those of the table that have formulas, these give the same whether a symbol gets its value before or after.
const COMMUTE_WITH_SUBSTITUTION: &str = "len list list_of map filter fold reverse concat flatten zip sum product all any \
    multinomial det permanent trace transpose identity_matrix real_part imaginary_part conjugate factored \
    diff provided umbra umbral_transform tangent_of_sum error";

pub fn commutes_with_substitution(builtin: &str) -> bool {
    let takes_formulas = |entry: &Entry| entry.has_formula() || entry.domains.contains(&functions::Domain::Numbers);
    Function::named(builtin).is_some()
        || functions::named(builtin).any(takes_formulas)
        || algebra::symbolic::special::Special::is_name(builtin)
        || COMMUTE_WITH_SUBSTITUTION.split_whitespace().any(|name| name == builtin)
}

pub struct Builtin {
    /// Like `f(a, b?, rest..., keyword = default)`, where `?` marks an optional argument.
    pub signature: &'static str,
    pub summary: &'static str,
    /// Source text and what it prints.
    pub example: [&'static str; 2],
    on_values: Option<OnValues>,
    on_syntax: Option<OnSyntax>,
    quote: Option<Quote>,
    /// The place of an argument that lists variables, which shadow globals in all the arguments.
    pub declares: Option<usize>,
    /// It is called for its effect, and prints nothing as a statement.
    pub is_silent: bool,
    /// When quoted, it is a statement and not a number.
    pub is_predicate: bool,
    scoping: Scoping,
    form: Form,
    consumes: Option<usize>,
    shortcut: Option<Shortcut>,
}

impl Builtin {
    const fn bare(signature: &'static str, summary: &'static str, example: [&'static str; 2]) -> Self {
        Self {
            signature,
            summary,
            example,
            on_values: None,
            on_syntax: None,
            quote: None,
            declares: None,
            is_silent: false,
            is_predicate: false,
            scoping: Scoping::Lexical,
            form: Form::Values,
            consumes: None,
            shortcut: None,
        }
    }

    /// A builtin that takes values, and reads `name = e` as a keyword.
    pub const fn new(
        signature: &'static str,
        summary: &'static str,
        example: [&'static str; 2],
        run: OnValues,
    ) -> Self {
        Self::bare(signature, summary, example).or_on_values(run)
    }

    /// A builtin whose values are those of the table of functions. In a statement, any builtin that the table has
    /// stands for its definition there.
    pub const fn tabulated(signature: &'static str, summary: &'static str, example: [&'static str; 2]) -> Self {
        Self::bare(signature, summary, example)
    }

    /// A builtin that takes its arguments unevaluated, and says itself what `name = e` means.
    pub const fn on_syntax(
        signature: &'static str,
        summary: &'static str,
        example: [&'static str; 2],
        run: OnSyntax,
    ) -> Self {
        Self { on_syntax: Some(run), form: Form::Syntax, ..Self::bare(signature, summary, example) }
    }

    /// What it does when it is passed to another function and so gets values.
    pub const fn or_on_values(self, run: OnValues) -> Self {
        Self { on_values: Some(run), ..self }
    }

    /// How it becomes a term inside a statement.
    pub const fn quoted(self, quote: QuoteTerm) -> Self {
        Self { quote: Some(Quote::Term(quote)), ..self }
    }

    /// How it becomes a list or a record that is written out, inside a statement.
    pub const fn written_out(self, quote: QuoteStructure) -> Self {
        Self { quote: Some(Quote::Structure(quote)), ..self }
    }

    pub const fn predicate(self, quote: QuoteTerm) -> Self {
        Self { is_predicate: true, ..self.quoted(quote) }
    }

    pub const fn declaring(self, place: usize) -> Self {
        Self { declares: Some(place), ..self }
    }

    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').expect("a signature has brackets").0
    }

    pub const fn scoped(self, scoping: Scoping) -> Self {
        Self { scoping, ..self }
    }

    /// Lets the compiler treat its calls specially.
    pub const fn compiled_as(self, form: Form) -> Self {
        Self { form, ..self }
    }

    /// It reads the argument at this place by `Call::each`, and so may be given a stream.
    pub const fn consuming(self, place: usize) -> Self {
        Self { consumes: Some(place), ..self }
    }

    /// A quick way for the commonest arguments, which must agree with the full one.
    pub const fn with_shortcut(self, shortcut: Shortcut) -> Self {
        Self { shortcut: Some(shortcut), ..self }
    }

    pub const fn silent(self) -> Self {
        Self { is_silent: true, ..self }
    }
}

/// A builtin with its signature read.
pub struct Declared {
    pub builtin: &'static Builtin,
    pub name: &'static str,
    counts: RangeInclusive<usize>,
    keywords: Vec<&'static str>,
    /// What the table of functions has under its name.
    entries: Vec<&'static Entry>,
}

impl Declared {
    pub fn new(builtin: &'static Builtin) -> Self {
        let (name, rest) = builtin.signature.split_once('(').expect("a signature has brackets");
        let (mut least, mut most, mut keywords) = (0, 0_usize, Vec::new());
        for parameter in rest.trim_end_matches(')').split(',').map(str::trim_start).filter(|text| !text.is_empty()) {
            match (parameter.split_once(' '), parameter.as_bytes().last()) {
                (Some((keyword, _)), _) => keywords.push(keyword),
                (_, Some(b'.')) => most = usize::MAX,
                (_, Some(b'?')) => most = most.saturating_add(1),
                _ => (least, most) = (least + 1, most.saturating_add(1)),
            }
        }
        Self { builtin, name, counts: least..=most, keywords, entries: functions::named(name).collect() }
    }

    fn entry(&self, count: usize) -> Option<&'static Entry> {
        self.entries.iter().copied().find(|entry| entry.is_associative || entry.arity() == count)
    }

    #[inline(never)]
    fn require_count(&self, count: usize) -> Result<()> {
        if self.counts.contains(&count) {
            Ok(())
        } else {
            fail(format!("{count} argument(s) do not fit `{}`", self.builtin.signature))
        }
    }

    fn written<'a>(&self, arguments: &'a [Argument], env: &'a Env) -> Written<'a> {
        let plain =
            arguments.iter().filter(|argument| argument.name.is_none()).map(|argument| &argument.value).collect();
        let named = arguments.iter().filter_map(|argument| Some((argument.name.as_ref()?, &argument.value))).collect();
        Written { name: self.name, arguments, plain, named, env }
    }

    fn run(&self, it: &mut Interpreter, call: &Call) -> Result<Value> {
        self.require_count(call.values.len())?;
        if !it.open_sums.indices.is_empty() {
            self.require_indifference_to_indices(it, call)?;
        }
        let Some(run) = self.builtin.on_values else {
            if let Some(entry) = self.entry(call.values.len()) {
                return tabulated::value(it, entry, call);
            }
            return fail(format!("`{}` must be called by name, with its arguments written out", self.name));
        };
        let result = run(it, call)?;
        if call.site.is_some_and(|site| site.is_consumed) { Ok(result) } else { Stream::written_out(result) }
    }

    #[cold]
    #[inline(never)]
    fn require_indifference_to_indices(&self, it: &Interpreter, call: &Call) -> Result<()> {
        if commutes_with_substitution(self.name) {
            Ok(())
        } else {
            it.require_free_of_indices(&format!("`{}`", self.name), &call.values)
        }
    }
}

impl Primitive for Declared {
    fn name(&self) -> &'static str {
        self.name
    }

    fn form(&self) -> Form {
        self.builtin.form
    }

    fn admit(&self, arguments: &[Argument]) -> Result<()> {
        let takes_any_name = matches!(self.builtin.form, Form::Syntax | Form::Binder(_));
        for (place, argument) in arguments.iter().enumerate() {
            let (Some(name), span) = (&argument.name, argument.value.span) else { continue };
            if self.keywords.is_empty() || !takes_any_name && !self.keywords.contains(&&*name.text) {
                let signature = self.builtin.signature;
                return fail_at(span, format!("`{} =` does not fit `{signature}`; to compare, write `==`", name.text));
            }
            if arguments[..place].iter().any(|earlier| earlier.name.as_ref() == Some(name)) {
                return fail_at(span, format!("`{}` is given twice", name.text));
            }
        }
        self.require_count(arguments.iter().filter(|argument| argument.name.is_none()).count())?;
        match self.builtin.form {
            Form::Binder(_) => Binders::of(self.name, arguments).map(drop),
            _ => Ok(()),
        }
    }

    fn call_written(&self, it: &mut Interpreter, arguments: &[Argument], span: Span, env: &Env) -> Result<Value> {
        let written = self.written(arguments, env);
        if let Some(run) = self.builtin.on_syntax {
            return run(it, &written);
        }
        let (mut env, mut values) = (env.clone(), Vec::new());
        if let Some(declaration) = self.builtin.declares.and_then(|place| written.plain.get(place)) {
            it.declare(declaration, &mut env);
        }
        for expr in written.plain.iter().chain(written.named.iter().map(|(_, expr)| expr)) {
            values.push(it.evaluate(expr, &env)?);
        }
        self.call(it, &mut values, Some(&Site::new(span, arguments)))
    }

    fn call(&self, it: &mut Interpreter, values: &mut Vec<Value>, site: Option<&Site>) -> Result<Value> {
        let keywords = site.filter(|site| !site.named.is_empty()).map(|site| values.split_off(site.plain.len()));
        let call = Call { values: std::mem::take(values), keywords: keywords.unwrap_or_default(), site };
        let result = self.run(it, &call);
        // The caller uses the memory again.
        *values = call.values;
        result
    }

    fn quote(&self, quoter: &mut Quoter, arguments: &[Argument], env: &Env) -> Result<Quoted> {
        self.admit(arguments)?;
        let written = self.written(arguments, env);
        let term = match (self.builtin.quote, Function::named(self.name), self.entry(written.plain.len())) {
            (Some(Quote::Structure(quote)), ..) => return quote(quoter, &written),
            (Some(Quote::Term(quote)), ..) => quote(quoter, &written),
            (None, Some(function), _) => {
                let terms = tabulated::spread(quoter, &written, function.arity() == 2)?;
                tabulated::applied(self.name, function.arity(), terms, &|all| Term::Apply(function, all))
            }
            // The table knows no keyword.
            (None, None, Some(entry)) if written.named.is_empty() => {
                let terms = tabulated::spread(quoter, &written, entry.is_associative)?;
                let name = quoter.define_entry(entry);
                tabulated::applied(self.name, entry.arity(), terms, &|all| Term::Call(name.clone(), all))
            }
            _ => undecided(format!("`{}` has no definition here that the checker can read", self.name)),
        };
        term.map(Quoted::Term)
    }

    fn declares(&self) -> Option<usize> {
        self.builtin.declares
    }

    fn consumes(&self) -> Option<usize> {
        self.builtin.consumes
    }

    fn shortcut(&self) -> Option<Shortcut> {
        self.builtin.shortcut
    }

    fn scoping(&self) -> Scoping {
        self.builtin.scoping
    }

    fn is_silent(&self) -> bool {
        self.builtin.is_silent
    }

    fn is_predicate(&self) -> bool {
        self.builtin.is_predicate || self.entries.iter().any(|entry| entry.gives == Gives::Truth)
    }
}
