//! The state of a session, and the ways into it.

use super::ScriptError;
use super::code::NameId;
use super::error::{Error, Result, fail};
use super::function::{Body, Env, Function};
use super::globals::Globals;
use super::host::{Disk, Host, SharedHost};
use super::library::Library;
use super::machine::Machine;
use super::memo::Memo;
use super::output::Sink;
use super::parser::parse;
use super::source::{Source, Span};
use super::syntax::{Expr, Name, Names, Statement};
use super::value::Value;
use algebra::exact::limits::SOURCE_BYTES;
use algebra::exact::random::{DEFAULT_SEED, Random};
use algebra::exact::stack::with_room;
use algebra::symbolic::Scalar;
use check::Accepted;
use check::certificate::Certificate;
use check::certificate::conditional::Hypothesis;
use check::interrupt::Switch;
use check::term::Identifier;
use files::file::Input;
use files::inputs::Inputs;
use prove::Verdict;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

type Public<T> = std::result::Result<T, ScriptError>;

/// Runs source text and keeps its definitions from one call to the next.
pub struct Interpreter {
    pub names: Names,
    pub(crate) globals: Globals,
    pub sources: Vec<Source>,
    pub(crate) machine: Machine,
    pub(crate) memo: Memo,
    pub(crate) loops: super::loops::Loops,
    pub sink: Sink,
    inputs: Inputs,
    pub host: SharedHost,
    /// Stops this session's work.
    pub switch: Switch,
    pub random: Random,
    /// Counts draws, prints and lines of input. A call during which it moves is not remembered.
    pub effects: u64,
    pub open_sums: OpenSums,
    pub(crate) reals: super::reals::Reals,
    pub(crate) library: &'static dyn Library,
    /// What the subjects remember, each under a type of its own.
    memories: FxHashMap<TypeId, Box<dyn Any>>,
    /// Every proof so far, if someone wants them.
    pub proofs: Option<Vec<Accepted>>,
    /// The files being run, outermost first.
    pub(crate) open_files: Vec<PathBuf>,
    /// The names that the prelude defines, until it is loaded.
    pub(crate) unread_prelude: Vec<&'static str>,
    functions_made: u64,
}

/// The sums and products with a symbolic bound that are being evaluated.
#[derive(Default)]
pub struct OpenSums {
    pub indices: Vec<Identifier>,
    /// The formulas that their terms were divided by.
    pub divisors: Vec<Scalar>,
}

impl Interpreter {
    pub fn new(library: &'static dyn Library) -> Self {
        let (names, globals, sources, memo, memories, open_files) = Default::default();
        let (sink, random) = (Sink::default(), Random::new(DEFAULT_SEED));
        let mut this = Self {
            names,
            globals,
            sources,
            machine: Machine::default(),
            memo,
            loops: Default::default(),
            sink,
            inputs: Inputs::default(),
            host: Rc::new(RefCell::new(Disk)),
            switch: Switch::current(),
            random,
            effects: 0,
            open_sums: OpenSums::default(),
            reals: Default::default(),
            library,
            memories,
            proofs: None,
            open_files,
            unread_prelude: Vec::new(),
            functions_made: 0,
        };
        this.load_library();
        this
    }

    /// Runs source text and returns what it prints.
    pub fn eval(&mut self, source: &str) -> Public<String> {
        self.take_output();
        self.run_text("input", source).map(|()| self.take_output())
    }

    /// Runs a script and returns what it prints. Its paths are relative to its own folder.
    pub fn eval_file(&mut self, path: impl AsRef<Path>) -> Public<String> {
        self.take_output();
        self.run_file(path.as_ref()).map(|()| self.take_output())
    }

    /// Runs source text, and returns the value of its last statement, which must be an expression.
    pub fn last_value(&mut self, source: &str) -> Public<Value> {
        self.sink.notes.allow_repeats();
        self.guarded(|this| {
            let statements = this.parse("input", source, PathBuf::new())?;
            let Some((Statement::Show(last), earlier)) = statements.split_last() else {
                return fail("expected an expression at the end");
            };
            this.execute(earlier)?;
            this.evaluate(last, &Env::default())
        })
    }

    /// Proves a statement, given with any conditions after commas. Definitions may come first, each ended by `;`.
    pub fn prove(&mut self, statement: &str) -> Public<Verdict> {
        self.guarded(|this| {
            // A comma outside all brackets starts a condition, and the last statement is the claim.
            let source = this.add_source("statement", statement, PathBuf::new())?;
            let (statements, conditions) = super::parser::parse_with_conditions(statement, source, &mut this.names)?;
            this.make_slots();
            let Some((Statement::Show(claim), definitions)) = statements.split_last() else {
                return fail("expected a statement to prove, such as `a == b`");
            };
            this.execute(definitions)?;
            this.library.verdict(this, claim, &conditions, &Env::default())
        })
    }

    pub fn set_sink(&mut self, sink: Sink) {
        self.sink = sink;
    }

    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.host = Rc::new(RefCell::new(host));
    }

    pub fn set_inputs(&mut self, inputs: Inputs) {
        self.inputs = inputs;
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.random = Random::new(seed);
    }

    pub fn keep_proofs(&mut self) {
        self.proofs.get_or_insert_default();
    }

    pub fn take_proofs(&mut self) -> Vec<Accepted> {
        self.proofs.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn take_output(&mut self) -> String {
        self.sink.take()
    }

    pub fn run_text(&mut self, name: &str, text: &str) -> Public<()> {
        self.sink.notes.allow_repeats();
        self.guarded(|this| this.parse(name, text, PathBuf::new()).and_then(|statements| this.execute(&statements)))
    }

    pub fn run_file(&mut self, path: &Path) -> Public<()> {
        self.sink.notes.allow_repeats();
        self.inputs.add(path);
        self.guarded(|this| this.include(path))
    }

    /// Whether more lines are needed to finish the text.
    pub fn is_unfinished(text: &str) -> bool {
        let parsed = with_room(|| parse(text, 0, &mut Names::default()).map(drop));
        matches!(parsed, Ok(Err(Error(located))) if matches!(located.cause, super::error::Cause::Unfinished(_)))
    }

    /// A formula in `n`, after any definitions, as a function.
    pub fn formula_in_n(&mut self, text: &str) -> Public<Value> {
        self.guarded(|this| {
            let mut statements = this.parse("formula", text, PathBuf::new())?;
            let Some(Statement::Show(body)) = statements.pop() else { return fail("expected a formula in n") };
            this.execute(&statements)?;
            let n = this.names.intern("n");
            this.make_slots();
            if let Some(function) =
                body.as_name().filter(|name| **name != n).and_then(|name| this.callee(name, body.span, &Env::default()))
            {
                return Ok(function);
            }
            Ok(this.function(
                0,
                Body::Lambda(Rc::new(super::syntax::Lambda { parameters: vec![n], body }), Env::default()),
            ))
        })
    }

    pub fn term_of(&mut self, formula: &Value, index: algebra::symbolic::Scalar) -> Public<algebra::symbolic::Scalar> {
        self.guarded(|this| this.call(formula, [index.into()])?.scalar())
    }

    /// What a subject remembers during this session.
    pub fn memory<T: Any + Default>(&mut self) -> &mut T {
        let memory = self.memories.entry(TypeId::of::<T>()).or_insert_with(|| Box::<T>::default());
        memory.downcast_mut().expect("it is kept under its own type")
    }

    /// A value as the JSON object of its fields, with its text.
    pub fn json(&mut self, value: &Value) -> Public<serde_json::Value> {
        let mut json = self.guarded(|_| value.json())?;
        json.as_object_mut().map(|fields| fields.insert("text".into(), value.bare().into()));
        Ok(json)
    }

    /// Runs a task under the session's switch and with room on the stack, and draws any error under its source.
    pub fn guarded<T>(&mut self, task: impl FnOnce(&mut Self) -> Result<T>) -> Public<T> {
        self.switch.clone().run(|| with_room(|| task(self)))?.map_err(|error| ScriptError::new(error, &self.sources))
    }

    fn add_source(&mut self, name: &str, text: &str, folder: PathBuf) -> Result<u32> {
        SOURCE_BYTES.admit(text.len())?;
        self.sources.push(Source { name: name.into(), text: text.into(), folder });
        Ok(self.sources.len() as u32 - 1)
    }

    pub fn parse(&mut self, name: &str, text: &str, folder: PathBuf) -> Result<Vec<Statement>> {
        let source = self.add_source(name, text, folder)?;
        let statements = parse(text, source, &mut self.names);
        self.make_slots();
        statements
    }

    pub(crate) fn parse_file(&mut self, path: &Path) -> Result<Vec<Statement>> {
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        self.parse(&path.display().to_string(), &self.open(path)?.text_within(SOURCE_BYTES)?, folder)
    }

    pub(crate) fn make_slots(&mut self) {
        if self.globals.count() < self.names.count() {
            self.globals.resize(self.names.count());
            self.load_prelude_if_named();
        }
    }

    fn resolved(&self, written: &str, span: Option<Span>) -> PathBuf {
        span.map_or(Path::new(""), |span| &self.sources[span.source as usize].folder).join(written)
    }

    /// A file to be read, as named at this place in a script. From now on the session will not write over it.
    pub fn path(&self, written: &str, span: Option<Span>) -> PathBuf {
        let path = self.resolved(written, span);
        self.inputs.add(&path);
        path
    }

    pub fn open(&self, path: &Path) -> Result<Input> {
        Ok(Input::new(path, self.host.borrow_mut().read(path))?)
    }

    /// Writes a file that is named at this place in a script.
    pub fn write_file(&self, written: &str, span: Option<Span>, text: &str) -> Result<()> {
        let path = self.resolved(written, span);
        Ok(self.inputs.write_by(&path, || self.host.borrow_mut().write(&path, text.as_bytes()))?)
    }

    pub fn write_picture(&self, written: &str, span: Option<Span>, picture: &str) -> Result<()> {
        let path = self.resolved(written, span);
        Ok(self.inputs.write_by(&path, || self.host.borrow_mut().picture(&path, picture))?)
    }

    pub fn text_of(&self, expr: &Expr) -> &str {
        &self.sources[expr.span.source as usize].text[expr.span.range()]
    }

    pub fn function(&mut self, depth: u64, body: Body) -> Value {
        self.functions_made += 1;
        let memory = matches!(&body, Body::Cases(_, cases) if !cases[0].body.span.is_in_prelude()).then(Rc::default);
        Value::Function(Rc::new(Function { id: self.functions_made, depth, body, memory, closure: OnceCell::new() }))
    }

    /// Binds or unbinds a global name.
    pub(crate) fn bind(&mut self, name: usize, value: Option<Value>) {
        self.globals.bind(name, value, &mut self.memo);
    }

    /// The local or global binding. The prelude does not see the user's globals.
    pub fn binding<'a>(&'a self, name: &Name, span: Span, env: &'a Env) -> Option<&'a Value> {
        env.get(name).or_else(|| {
            (name.id < self.globals.count() && !span.is_in_prelude())
                .then(|| self.note_reading(&[name.id as NameId]))?;
            self.globals.get(name.id)
        })
    }

    /// Whatever is being computed to be remembered depends on these global names.
    pub(crate) fn note_reading(&self, globals: &[NameId]) {
        if let Some(reader) = self.memo.reader() {
            reader.depend_on(globals);
            globals.iter().for_each(|&name| self.globals.watch(name as usize));
        }
    }

    /// Qualifies the result that is being computed, to the host and in JSON.
    pub fn note(&self, note: impl Into<String>) {
        let note = note.into();
        self.host.borrow_mut().note(&note);
        self.sink.notes.add(note);
    }

    /// For a note that a loop may give many times. The host has it once a script or line of input, and JSON with each
    /// result that gives it.
    pub fn note_once(&self, note: impl Into<String>) {
        let note = note.into();
        if self.sink.notes.is_new(&note) { self.note(note) } else { self.sink.notes.add(note) }
    }

    /// Notes that a result rests on an open hypothesis.
    pub fn assume(&mut self, hypothesis: Hypothesis) {
        self.note_once(format!("a result assumes {hypothesis}, which is open"));
    }

    /// Passes a verdict through, keeping its proof if proofs are wanted.
    pub fn record(&mut self, verdict: Verdict) -> Verdict {
        // A verdict may go on to be used as a plain truth value.
        if let Some(hypothesis) = verdict.certificate().and_then(Certificate::hypothesis) {
            self.assume(hypothesis);
        }
        if let (Some(proofs), Some(accepted)) = (&mut self.proofs, verdict.accepted())
            && !proofs.iter().any(|known| known.certificate() == accepted.certificate())
        {
            proofs.push(accepted.clone());
        }
        verdict
    }
}
