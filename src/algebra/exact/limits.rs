//! Every fixed limit of the engine. They count size or work, never time, so results repeat.

use super::{Error, Result};

/// A named upper bound.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub name: &'static str,
    pub most: u64,
}

macro_rules! limits {
    ($($constant:ident = $most:expr, $name:literal;)*) => {
        $(pub const $constant: Limit = Limit { name: $name, most: $most };)*

        /// All limits, for the manual.
        pub const ALL: &[Limit] = &[$($constant),*];
    };
}

limits! {
    NUMBER_BITS = 1 << 30, "the bits of a number";
    VALUE_WORDS = 1 << 28, "the machine words in one value";
    REMEMBERED_WORDS = 1 << 27, "the machine words in remembered results, before some are forgotten";
    LIST_LENGTH = 100_000_000, "the length of a list";
    STEPS = 1_000_000_000, "the steps of a loop";
    CALL_DEPTH = 1_500_000, "the depth of recursion";
    RECURSION_BYTES = 250_000_000, "the bytes that the calls of a recursion hold";
    LOCAL_NAMES = 2000, "the local names of one function";
    ARRANGED_SIZE = 2000, "the size of a permutation, a partition, a composition or a tuple";
    STACK_BYTES = 3 << 30, "the bytes of stack for recursion";
    SOURCE_NESTING = 400, "the nesting of source text and formulas";
    VALUE_NESTING = 10_000, "the nesting of lists and functions";
    FORMULA_SIZE = 10_000_000, "the size of a formula";
    DEGREE = 1 << 20, "the degree of a polynomial";
    TERM_PRODUCTS = 1 << 31, "the pairs of terms in one polynomial product";
    FACTORED_DEGREE = 20_000, "the degree of a polynomial that is factored";
    FACTOR_SUBSETS = 5000, "the products of images that are tried for a factor in several variables";
    GROEBNER_WORK = 4_000_000_000, "the work on a Groebner basis";
    SYSTEM_DEGREE = 512, "the complex solutions of a polynomial system";
    ALGEBRAIC_DEGREE = 1024, "the degree of an algebraic number whose conjugates are needed";
    ZERO_TEST_BITS = 1 << 22, "the bits that show an algebraic number to be zero";
    MATRIX_WORK = 30_000_000_000, "the products of entries in one operation on a matrix";
    PERMANENT_ORDER = 32, "the order of a dense matrix whose permanent is sought";
    OPERATOR_ORDER = 1000, "the order of a recurrence or differential operator";
    FORMAL_TERMS = 10_000_000, "the terms or factors taken of a formal sum or product";
    SET_FUNCTION_SIZE = 27, "the size of a set function's ground set";
    TABLE_LENGTH = 1 << 28, "the positions in a game's table";
    HEAP_TABLE_CELLS = 1 << 24, "the positions in a heap game's table";
    HEAP_TABLE_MOVES = 1_500_000_000, "the moves followed for a heap game's table";
    HEAP_OPTIONS = 1_000_000, "the options listed for one position";
    CODE_DIGITS = 10_000, "the digits of an octal code";
    GRUNDY_VALUE = 65_535, "a Grundy value in taking and breaking";
    GRUNDY_STEPS = 50_000_000_000, "the steps spent on a table for one Grundy value";
    HEXADECIMAL_HEAPS = 1 << 15, "the heaps in a hexadecimal game's table";
    PERIOD_SEARCH_HEAPS = 1 << 25, "the heaps searched for a period by default";
    PERIOD_SEARCH_STEPS = 4_000_000_000, "the steps spent looking for a period by default";
    NIMBER_BITS = 1 << 20, "the bits of a factor in a nim product";
    TURNING_TABLE = 1 << 26, "the nim sums in the table of a turning game";
    TURNING_STEPS = 4_000_000_000, "the steps spent on the values of a turning game";
    TURNED_COINS = 4_000_000, "the coins in the listed moves of a turning game";
    STRIP_COINS = 1000, "the coins on a strip, or the heaps in Moore's Nim";
    ZECKENDORF_BITS = 1 << 14, "the bits of a heap in Fibonacci Nim";
    PUT_OR_TAKE_HEAPS = 1 << 18, "the heaps explored in a game of putting or taking";
    CRAM_CELLS = 120, "the cells of a board in Cram";
    CRAM_REGIONS = 25_000_000, "the regions in the table of Cram";
    CHOMP_CELLS = 4096, "the squares of a bar in Chomp";
    CHOMP_POSITIONS = 2_500_000_000, "the positions within a bar in Chomp";
    SYLVER_NUMBER = 255, "the largest number that can still be named in Sylver Coinage";
    WYTHOFF_CELLS = 1 << 24, "the positions in a table of Wythoff's Grundy values";
    WYTHOFF_ROW = 127, "the row of Wythoff's game whose period is sought";
    WYTHOFF_SWEEP = 400_000_000, "the positions swept for the period of a row";
    GRAPH_EDGES = 100_000_000, "the vertices and edges of a graph";
    BOARD_BOXES = 10_000, "the boxes of a board of Dots and Boxes";
    COIN_STRINGS = 128, "the uncut strings or undrawn lines of a position";
    COIN_POSITIONS = 14_000_000, "the positions remembered in Strings and Coins";
    SPROUTS_LIVES = 48, "the lives in one land of Sprouts";
    SPROUTS_MOVES = 10_000_000, "the moves that one search of Sprouts makes";
    SEARCHED_POSITIONS = 20_000_000, "the positions that one search visits";
    QUOTIENT_ORDER = 6000, "the order of a misere quotient";
    QUOTIENT_HEAPS = 1 << 18, "the heaps of a misere quotient";
    QUOTIENT_PRODUCT = 1 << 22, "the elements from which a misere quotient is reduced";
    QUOTIENT_STARTS = 1 << 21, "the sums that one test of a misere quotient keeps";
    QUOTIENT_SEARCH_STEPS = 3_000_000_000, "the steps spent on a misere quotient by default";
    QUOTIENT_STEPS = 30_000_000_000, "the steps spent on a misere quotient";
    MISERE_FORM_STEPS = 100_000_000, "the steps spent on a misere canonical form";
    MISERE_BIRTHDAY = 2000, "the birthday of a misere canonical form";
    MISERE_TEXT = 10_000, "the characters in which a misere canonical form is written";
    COVER_ENTRIES = 20_000_000, "the items in all the options of an exact cover";
    COVER_STEPS = 20_000_000_000, "the steps spent on an exact cover";
    SOLUTION_ENTRIES = 20_000_000, "the numbers in all the listed solutions of a puzzle";
    SHAPE_BOX = 10_000, "the cells of the box around a shape";
    POLYOMINO_CELLS = 12, "the squares of the polyominoes that are listed";
    POLYCUBE_CELLS = 9, "the cubes of the polycubes that are listed";
    MAGIC_CELLS = 64, "the cells of a magic figure";
    MAGIC_STEPS = 2_000_000_000, "the steps spent on a magic figure";
    PERMUTED_POINTS = 10_000, "the points of a permutation";
    GROUP_ENTRIES = 1 << 27, "the images kept for a permutation group";
    GROUP_STEPS = 30_000_000_000, "the steps spent on a permutation group";
    CUBE_SIZE = 20, "the layers of Rubik's cube";
    SLIDING_SIDE = 32, "the side of a sliding puzzle";
    SLIDING_MOVES = 1000, "the moves that solve a sliding puzzle";
    SLIDING_STEPS = 2_000_000_000, "the steps spent on a sliding puzzle";
    BLOCK_CELLS = 64, "the cells of a tray of sliding blocks";
    BLOCK_ENTRIES = 200_000_000, "the size of the positions kept for sliding blocks";
    PEG_HOLES = 128, "the holes of a solitaire board";
    PEG_SIDE = 256, "the rows or columns of a solitaire board";
    PEG_BEAM = 1 << 16, "the positions that a search for a solitaire solution keeps after each jump";
    PEG_LEVEL_BYTES = 460_000_000, "the bytes of counted solitaire positions with equally many pegs";
    PEG_STEPS = 4_000_000_000, "the jumps followed to count solitaire solutions";
    MACHIN_TERMS = 32, "the terms of a Machin-like formula that is searched for";
    MACHIN_DENOMINATOR = 10_000_000, "the denominators searched for a Machin-like formula";
    MACHIN_FORMULAS = 100_000, "the Machin-like formulas that one search proves";
    MACHIN_STEPS = 2_000_000_000, "the steps spent looking for Machin-like formulas";
    SERIES_BITS = 1 << 25, "the bits of an exact partial sum";
    RECURRENCE_BITS = 1 << 31, "the bits in the product of the steps of a recurrence";
    DALZELL_POWER = 200_000, "the power in Dalzell's integral";
    SIEVE_LENGTH = 1_000_000_000, "the length of a range whose primes are listed";
    COUNTED_PRIME = 100_000_000_000_000, "the number up to which primes are counted";
    PRIME_BITS = 1 << 17, "the bits of a number that is tested for primality";
    FACTOR_WORK = 20_000_000_000, "the word products spent on one factorisation";
    SIEVED_VALUES = 1_000_000_000_000, "the values that the quadratic sieve tries for one factor";
    DIVISORS = 10_000_000, "the divisors that are listed";
    PARTITIONED = 10_000_000_000, "the number whose partitions are counted";
    NAMED_WORK = 50_000_000_000, "the word operations for one value of a named sequence or polynomial";
    MODULAR_POWER = 1 << 34, "the bits of an exponent times the bits of its modulus";
    LISTED_DIGITS = 1 << 25, "the digits that are listed or added";
    TRICK_COEFFICIENT = 1 << 20, "a coefficient of a digit trick";
    TRICK_NUMBER = 1 << 59, "a number in a claim about a digit trick";
    TRICK_WORDS = 1 << 24, "the machine words in the steps of a digit trick";
    TRICK_SEARCH = 30_000_000, "the steps spent on a claim about a digit trick";
    TUNNELL_SERIES = 100_000_000, "the terms of Tunnell's series";
    TUNNELL_NUMBER = 1_000_000_000_000, "a number whose representations Tunnell's test counts";
    TRIANGLE_STEPS = 10_000_000_000, "the steps that each method spends looking for rational triangles";
    FORM_VARIABLES = 64, "the variables of a sum of squares";
    CANDIDATES = 2000, "the candidates of a profile";
    VOTERS = 1_000_000_000_000, "the voters of a profile";
    BALLOT_PAIRS = 10_000_000_000, "the pairs of candidates on all ballots";
    TIE_BREAKING = 1_000_000_000, "the steps spent on all ways to break ties";
    RANKED_PAIRS_CANDIDATES = 128, "the candidates in a Smith set for ranked pairs";
    KEMENY_CANDIDATES = 24, "the candidates in a cycle for Kemeny's rule";
    LISTED_RANKINGS = 1_000_000, "the rankings or profiles that are listed";
    LABELLED_WORK = 40_000_000_000, "the word products spent on a count of labelled voters";
    TALLIES = 5_000_000, "the tallies kept for a count of labelled voters";
    RANDOM_PLACES = 20_000_000, "the places on the ballots of a random profile";
    SAMPLED_PLACES = 2_000_000_000, "the places on all sampled ballots";
    DRAWN_CANDIDATES = 60, "the candidates in a picture";
    LIFE_CELLS = 1 << 22, "the live cells of a Life pattern that is written out";
    LIFE_COORDINATE = 1 << 60, "a coordinate of a Life pattern that is written out";
    LIFE_GENERATION_BITS = 256, "the bits of a generation of Life";
    LIFE_SQUARES = 14_000_000, "the squares and futures that Hashlife remembers";
    LIFE_CELL_STEPS = 10_000_000, "the live cells in all the generations of a pattern that is classified";
    LIFE_PICTURE = 1 << 20, "the cells in a picture of a Life pattern";
    SAT_STEPS = 2_000_000_000, "the steps spent on a set of clauses";
    GAME_SIGNS = 5_000_000, "the signs asked for in a game with continuous strategies";
    GAME_SYSTEMS = 100_000, "the systems of equations in a game with continuous strategies";
    GAME_DEGREE = 256, "the degree of an equation or a system in such a game";
    GAME_ELIMINATION = 50_000_000, "the machine words written in solving those systems";
    PIVOT_WORK = 20_000_000_000, "the work on the pivots of one problem";
    GAME_CELLS = 1_000_000, "the cells of a payoff table";
    NASH_STRATEGIES = 128, "the undominated strategies of a game whose equilibria are all sought";
    EQUILIBRIA = 200_000, "the extreme equilibria of a game";
    CENSUS_WORK = 30_000_000, "the work on a census of games";
    LISTED_GAMES = 600_000, "the ordinal games that are listed";
    TREE_NODES = 1_000_000, "the nodes of a game tree";
    TREE_WORK = 200_000_000, "the payoffs compared in backward induction";
    ORDERED_PLAYERS = 11, "the players whose orderings are listed";
    COALITION_PAIRS = 4_000_000_000, "the pairs of coalitions that are compared";
    CORE_PLAYERS = 20, "the players of a game whose core or nucleolus is sought";
    WEIGHTED_PLAYERS = 5000, "the players of a weighted majority game";
    POWER_TABLE = 100_000_000, "the entries in a table of coalitions by weight";
    POWER_WORK = 400_000_000_000, "the additions for a power index";
    MATCHING_PAIRS = 50_000_000, "the pairs of a matching market";
    MATCHING_STEPS = 4_000_000_000, "the steps of a search among matchings";
    LISTED_PARTNERS = 20_000_000, "the partners or proposals that are listed";
    BLOCKING_SIZE = 8, "the couples in an exact distribution of blocking pairs";
    GAME_FORMS = 25_000_000, "the different game values in a session";
    GAME_DEPTH = 200_000, "the length of play in a partizan game";
    GAME_TEXT = 1 << 22, "the characters of a printed game";
    LISTED_INFINITESIMAL = 2048, "a nimber or a multiple of up whose options are needed";
    PARTIZAN_POSITIONS = 200_000_000, "the machine words in a table of partizan positions";
    PARTIZAN_MOVES = 2_000_000_000, "the moves followed in a partizan game";
    DOMINEERING_NODES = 500_000_000, "the positions searched for an outcome of Domineering";
    BOARD_CELLS = 1024, "the cells of a board";
    CLAIMED_CELLS = 64, "the cells of Hex and of k in a row";
    SWITCHED_EDGES = 2000, "the edges in Shannon's switching game";
    CAKE_LENGTH = 1 << 20, "the side of a cake";
    COLOURED_VERTICES = 128, "the vertices in Col and Snort";
    HACKENBUSH_EDGES = 4096, "the edges in Hackenbush";
    EXPLORED_SIZE = 100_000_000, "the moves, or 32 times the positions, of a game that is listed whole";
    TABLEBASE_CLASSES = 5_000_000, "the classes of positions in a retrograde analysis";
    CHASE_SQUARES = 255, "the squares of a board with moving men";
    CHASE_MEN = 15, "the men on a board";
    ESCAPE_SQUARES = 128, "the squares of a board for Kinggo or Dukego";
    ESCAPE_POSITIONS = 10_000_000, "the positions searched for an escape";
    FOX_BOARD = 64, "the rows, columns or geese in Fox and Geese";
    LOOPY_PAIRS = 36_000_000, "the pairs of positions in a comparison of loopy games";
    LOOPY_COPIES = 1000, "the copies in a multiple of a loopy game";
    LOOPY_WORK = 5_000_000_000, "the work on the sides of a loopy game";
    ENTAILED_HEAPS = 100_000, "the stacks of Top Entails";
    ORDINAL_DEGREE = 100, "the power of omega in a heap";
    CLAIMED_FORMS = 200_000, "the size of a game in a claim";
    CLAIMED_POSITIONS = 10_000, "the positions that a claim lists";
    CLAIMED_COPIES = 1000, "the summands in a claim about games";
    PICTURE_POINTS = 4_000_000, "the points in a picture";
    FILE_BYTES = 1 << 28, "the bytes in a file";
    SOURCE_BYTES = 1 << 25, "the bytes in a script";
    FILE_FIELDS = 1 << 24, "the commas and lines in a file of terms";
    INCLUDE_DEPTH = 64, "the nesting of includes";
    SEPARATION_BITS = 1 << 16, "the extra bits spent on telling real numbers apart";
    SERIES_TERMS = 30_000_000, "the terms summed of an infinite series";
    SERIES_HEAD = 20_000, "the terms of a series before its last zero or pole";
    POLE_DISTANCE = 200, "the distance between the poles of a term that telescopes";
    EULER_SUM_BITS = 1 << 16, "the bits of a series with harmonic sums";
    QUADRATURE_BITS = 1 << 14, "the bits of a numerical integral";
    QUADRATURE_WORK = 4_000_000, "the work on a numerical integral";
    CONNECTION_BITS = 1 << 16, "the bits of the constant in an asymptotic expansion";
    ASYMPTOTIC_TERMS = 40, "the terms of an asymptotic expansion";
    SLOW_SERIES_BITS = 1 << 20, "the bits of a slowly converging series";
    SPECIAL_WORK = 1 << 32, "the terms times the bits of a value of a special function";
    SPECIAL_ORDER = 2000, "the order of a polygamma function, or of a polylogarithm that is rational";
    HYPERGEOMETRIC_PARAMETERS = 100, "the parameters of a hypergeometric function";
    BERNOULLI_INDEX = 250_000, "the index of a Bernoulli number";
    ROOT_INTERVALS = 200_000, "the intervals searched for roots";
    SPIGOT_PLACE = 10_000_000_000, "the place of a hexadecimal digit of pi";
    RELATION_NUMBERS = 40, "the numbers in an integer relation";
    RELATION_DIGITS = 2000, "the digits used to find an integer relation";
    GUESSED_TERMS = 20_000_000, "the terms computed on the way to one of a conjecture";
    SELECTED_AMONG = 30_000_000, "the numbers tested or formed on the way to a term of a selection";
    ENTRY_FORMULA_DEPTH = 100, "the nesting of a formula in an entry";
    ENTRY_FORMULA_SIZE = 50_000, "the size of a formula in an entry";
    TRANSFORM_WORK = 4_000_000_000, "the work on a transform of a sequence";
    DIVISOR_PAIRS = 20_000, "the pairs of divisors that are tried for a hypergeometric solution";
    SOLUTION_DEGREE = 300, "the degree of a polynomial solution of a recurrence";
    FITTED_TERMS = 2000, "the index from which a closed form is fitted";
    INTEGRAND_DEGREE = 1000, "the degree of an integrand that is not a polynomial";
    INTERPOLATION_POINTS = 3000, "the points from which a certificate is interpolated";
    RECURRENCE_STEPS = 6_000_000, "the steps spent on terms to guess a recurrence from";
    AUTOMATIC_STEPS = 5000, "the steps spent on each value to guess an automaton from";
    MORPHISM_DEPTH = 20_000, "the times that a morphism is applied to reach a letter";
    MORPHISM_SIZE = 5000, "the letters in the images of a morphism";
    LEAST_MEMBERS = 10_000, "the members that `smallest` lists";
    WALNUT_TRANSITIONS = 1 << 21, "the transitions in a file of Walnut";
    SEARCH_STEPS = 3_000_000, "the steps spent looking for a counterexample";
}

impl Limit {
    pub fn exceeded(self) -> Error {
        Error::Limit { name: self.name, most: self.most }
    }

    /// The amount as an index, if it is within the limit.
    #[inline]
    pub fn admit(self, amount: impl TryInto<u64>) -> Result<usize> {
        match amount.try_into() {
            Ok(amount) if amount <= self.most => Ok(amount as usize),
            _ => Err(self.exceeded()),
        }
    }
}
