//! `surmise play`.

use super::{Exit, Options, Outcome, say};
use builtins::play::{Naming, Opponent, Side};
use check::term::joined;
use lang::{ScriptError, Value};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// nim, wythoff, decreasing, or any source text that gives a game, such as "subtraction({1, 2})" or "domineering(4, 4)"
    game: String,
    /// Where play starts, such as 3 4 5; it is asked for if missing
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Who moves first
    #[arg(long, value_name = "PLAYER", default_value = "user")]
    first: Player,
    /// Play Right and not Left, in a partizan game
    #[arg(long)]
    right: bool,
    /// Run this script first, for its definitions
    #[arg(long, value_name = "SCRIPT")]
    load: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Player {
    User,
    Computer,
}

impl Player {
    fn other(self) -> Self {
        self.choose(Self::Computer, Self::User)
    }

    fn choose<T>(self, user: T, computer: T) -> T {
        if self == Self::User { user } else { computer }
    }
}

/// More options than this are counted and not listed.
const FEW: usize = 40;

struct Dialogue<'a> {
    opponent: Opponent,
    options: &'a Options,
    /// The user's.
    side: Side,
}

pub fn run(arguments: &Arguments, options: &Options) -> Outcome {
    let (opponent, given) = Opponent::new(options.interpreter_with(&arguments.load)?, &arguments.game)?;
    let mut dialogue = Dialogue { opponent, options, side: Side::BOTH[usize::from(arguments.right)] };
    let first = dialogue.side_of(arguments.first);
    let start = match (given, &arguments.position[..]) {
        (Some(position), []) => Some((position.clone(), dialogue.opponent.winner(&position, first)?)),
        (Some(_), _) if dialogue.opponent.is_partizan() => {
            return Err(algebra::exact::Error::Invalid("this game has its position already".into()).into());
        }
        (None, []) => dialogue.ask_for_start(first)?,
        (_, words) => Some(dialogue.opponent.start(&words.join(" "), first)?),
    };
    let ending = match start {
        Some((position, winner)) => dialogue.play(position, winner, arguments.first)?,
        None => None,
    };
    let verdict = &ending.map_or("The game is left unfinished.".into(), |Ending { stuck, winner }| {
        let result = winner.map_or("It is a draw.", |winner| winner.choose("You win.", "I win."));
        format!("{} have no move. {result}", stuck.choose("You", "I"))
    });
    let winner = ending.and_then(|ending| ending.winner);
    dialogue.tell(json!({"event": "end", "winner": winner}), verdict).map(|()| Exit::SUCCESS)
}

/// The player without a move is the winner in misère play.
#[derive(Clone, Copy)]
struct Ending {
    stuck: Player,
    /// `None` is a draw.
    winner: Option<Player>,
}

impl Dialogue<'_> {
    fn player_of(&self, side: Side) -> Player {
        if side == self.side { Player::User } else { Player::Computer }
    }

    fn side_of(&self, player: Player) -> Side {
        player.choose(self.side, self.side.other())
    }

    fn tell(&self, mut event: serde_json::Value, text: &str) -> Outcome<()> {
        event["text"] = text.into();
        if self.options.json { self.options.record(event) } else { say(text) }
    }

    /// The next line that is not blank, or `None` if the user has left.
    fn ask(&self, prompt: &str) -> Outcome<Option<String>> {
        loop {
            let Some(line) = super::terminal::read_line(prompt)? else { return Ok(None) };
            match line.trim() {
                "" => {}
                "quit" | "exit" | "q" => return Ok(None),
                text => return Ok(Some(text.into())),
            }
        }
    }

    /// Explains why an answer will not do. Only a timeout ends the game.
    fn refuse(&self, error: ScriptError, advice: &str) -> Outcome<()> {
        if error.is_stop() {
            return Err(error);
        }
        self.tell(
            json!({"event": "refused", "reason": error.message()}),
            &format!("Sorry, {}. {advice}", error.message()),
        )
    }

    fn ask_for_start(&mut self, first: Side) -> Outcome<Option<(Value, Option<Side>)>> {
        self.tell(json!({"event": "ask"}), "Where does play start? Type a position, such as 10 or 3 4.")?;
        while let Some(text) = self.ask("position> ")? {
            match self.opponent.start(&text, first) {
                Ok(start) => return Ok(Some(start)),
                Err(error) => self.refuse(error, "Try again.")?,
            }
        }
        Ok(None)
    }

    /// How the game ends, unless the user leaves first.
    fn play(&mut self, mut position: Value, winner: Option<Side>, first: Player) -> Outcome<Option<Ending>> {
        let favourite = winner.map(|side| self.player_of(side));
        let prospect = favourite.map_or("Neither player can force a win.".into(), |player| {
            let order = if player == first { "first" } else { "second" };
            format!("The {order} player has a winning strategy. That is {}.", player.choose("you", "me"))
        });
        let how = match self.opponent.naming() {
            Naming::Position | Naming::Name(_) => "Type the position to move to,",
            Naming::Place => "Type the number of an option or its position,",
            Naming::Number(_) => "The moves are numbered. Type",
        };
        let text = format!(
            "{}The position is {position}, and {} first.\n{prospect}\n{how} ? for the options, or quit.",
            if self.opponent.is_partizan() { format!("You are {}. ", self.side) } else { String::new() },
            first.choose("you move", "I move"),
        );
        let start = self.opponent.json(&position)?;
        self.tell(json!({"event": "start", "position": start, "first": first, "winning_strategy": favourite}), &text)?;
        let mut player = first;
        loop {
            let next = match player {
                Player::Computer => self.opponent.reply(&position, self.side.other())?,
                Player::User => match self.opponent.any_option(&position, self.side)? {
                    Some(example) => match self.ask_for_move(&position, &example)? {
                        None => return Ok(None),
                        chosen => chosen,
                    },
                    None => None,
                },
            };
            let Some(next) = next else {
                let winner = self.opponent.winner(&position, self.side_of(player))?;
                return Ok(Some(Ending { stuck: player, winner: winner.map(|side| self.player_of(side)) }));
            };
            let event = json!({"event": "move", "player": player, "position": self.opponent.json(&next)?});
            self.tell(event, &format!("{} move to {next}.", player.choose("You", "I")))?;
            let moves_again = self.opponent.keeps_turn(&position, &next)?;
            (position, player) = (next, if moves_again { player } else { player.other() });
        }
    }

    fn ask_for_move(&mut self, position: &Value, example: &Value) -> Outcome<Option<Value>> {
        if let Some(legend) = self.opponent.legend(position)? {
            self.tell(json!({"event": "legend"}), &format!("{legend}\nType the number of your move."))?;
        }
        while let Some(text) = self.ask("move> ")? {
            if matches!(&*text, "?" | "help") {
                self.list_options(position, example)?;
                continue;
            }
            match self.opponent.option_named(position, &text, self.side) {
                Ok(option) => return Ok(Some(option)),
                Err(error) => self.refuse(error, "Try again, or type ? for the options.")?,
            }
        }
        Ok(None)
    }

    fn list_options(&mut self, position: &Value, example: &Value) -> Outcome<()> {
        let options = self.opponent.options(position, self.side)?;
        let is_numbered = matches!(self.opponent.naming(), Naming::Place);
        let count = options.as_ref().map(|options| options.len().to_string());
        let (text, listed) = match (options.filter(|options| is_numbered || options.len() <= FEW), &count) {
            (Some(all), _) if is_numbered => {
                (joined((1..).zip(&all).map(|(number, option)| format!("{number}: {option}")), "\n"), all)
            }
            (Some(few), _) => (format!("You can move to {}.", joined(&few, ", ")), few),
            (None, Some(count)) => (format!("There are {count} options, such as {example}."), vec![example.clone()]),
            (None, None) => (format!("There are too many options to list. One is {example}."), vec![example.clone()]),
        };
        let listed = listed.iter().map(|option| self.opponent.json(option)).collect::<Outcome<Vec<_>>>()?;
        self.tell(json!({"event": "options", "count": count, "options": listed}), &text)
    }
}
