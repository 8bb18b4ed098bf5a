"""Every word that the table shows or speaks."""

from cardgames.language import Text

# Looked up by the browser under these keys.
LABELS = {
    "cancel": Text("Cancel"),
    "commentary": Text("Commentary"),
    "copied": Text("Copied"),
    "copy": Text("Copy"),
    "fullScreen": Text("Full screen"),
    "hand": Text("Hand"),
    "hint": Text("Hint"),
    "odds": Text("Odds"),
    "pasteLine": Text("Paste a saved line to go on with that match"),
    "players": Text("Players"),
    "replay": Text("Replay"),
    "resultLine": Text("Your result, for the teacher"),
    "resume": Text("Resume"),
    "resumeLast": Text("Resume the last match played in this browser"),
    "review": Text("Review"),
    "rules": Text("Rules"),
    "save": Text("Save"),
    "savedLine": Text("Keep this line to go on later"),
    "scoring": Text("How the deal was scored"),
    "settings": Text("Settings"),
    "sheet": Text("Score sheet"),
    "silence": Text(
        "Python is busy or has stopped. Wait, or copy the line under Save and run the cell again."
    ),
    "start": Text("Start a new match"),
}

# Buttons
UNDO = Text("Undo")
NEW_DEAL = Text("New deal")
NEW_MATCH = Text("New match")
NEXT_DEAL = Text("Next deal")
AGAIN = Text("Start again")
SHOW_ODDS = Text("Show odds")
HIDE_ODDS = Text("Hide odds")
SHOW_CARDS = Text("Show cards")
HIDE_CARDS = Text("Hide cards")
BACK = Text("Back")
FORWARD = Text("Forward")
LOOK = Text("Look")
REVIEW_MINE = Text("Review my moves")
REVIEW_SEAT = Text("Review: {seat}")
ACTIONS = {
    "draw": Text("Draw a card"),
    "take": Text("Take the trick"),
    "pass": Text("Pass"),
    "bridge": Text("Call bridge"),
}

# The felt
YOU = Text("you")
BOT = Text("bot")
CARDS = Text("{n} card", "{n} cards")
POINTS = Text("{n} point", "{n} points")
STOCK = Text("Stock: {count}")
PILE = Text("On the table: {count}")
TAKEN = Text("Trick just taken")
TOTAL = Text("Total {total} of {limit}")
TRACK = Text("Total {total} of {limit}. Obstacles: {marks}.")
FOLLOW_SUIT = Text("To follow: {suit}")
FOLLOW_EITHER = Text("To follow: {suit} or {rank}")
DEAL = Text("Deal {number}")
MOVE = Text("Move {number} of {count}")

# What to do now
YOUR_TURN = Text("Your turn")
TURN = Text("To play: {seat}")
HAND_OVER = Text("Pass the screen on. To play: {seat}")
WHICH_SUIT = Text("Which suit?")
WHICH_AMOUNT = Text("How much?")
DEAL_OVER = Text("The deal is over.")
NOT_YOUR_TURN = Text("Wait for your turn.")
ONLY_LOOKING = Text("This is a replay. Use Forward and Back to step through it.")
FAILED = Text("That did not work. {error}")

# Spoken names of cards
CARD = Text("{rank} of {suit}")
UNFIT = Text("{card}, cannot be played")

# Panels
MOVE_COLUMN = Text("Move")
DEAL_COLUMN = Text("Deal")
TOTAL_ROW = Text("Total")
SEAT_SCORE = Text("{seat}: {points}")
SCORE_LINE = Text("{label}: {points}")
DECIMAL = Text("{whole}.{decimals}")
INTERVAL = Text("{low} to {high}")
SAMPLES = Text(
    "Ranges are 95% intervals, from {n} imagined deal.",
    "Ranges are 95% intervals, from {n} imagined deals.",
)
ODDS_LATER = Text("The odds appear when it is your turn and your cards are shown.")
NO_ODDS = Text("There is no card to play, so there are no odds to compare.")
EXPECTED_HIGH = Text("Expected score: higher is better")
EXPECTED_LOW = Text("Expected score: lower is better")
SLIP = Text("Move {number}: {played} cost about {cost} ({interval}). Better: {better}.")
NO_SLIPS = Text("The coach finds no move that was clearly worse than another.")
SLIPS_NOTE = Text("Costs are in points, judged by what the player could see at the time.")
NO_SAVE = Text("This match cannot be saved. {error}")

# Settings
GAME = Text("Game")
PEOPLE = Text("People at this screen")
NAMES = Text("Names, with commas")
OPPONENTS = Text("Opponents")
LEVELS = {"easy": Text("easy"), "medium": Text("medium"), "hard": Text("hard")}
OWN_BOT = Text("your own bot")
PACE = Text("Pace of the bots")
PACES = {"slow": Text("slow"), "steady": Text("steady"), "quick": Text("quick")}
LANGUAGE = Text("Language")
MACHINE_TRANSLATED = Text("{language} (machine translation)")
PROJECTOR = Text("Projector mode")
SWITCH = {False: Text("off"), True: Text("on")}
LENGTH = Text("Length of the match")
TO_TARGET = Text("until the target")
DEALS = Text("{n} deal", "{n} deals")
MINUTES = Text("{n} minute", "{n} minutes")
CLASS_CODE = Text("Class code, if any")
STUDENT = Text("Student number, if any")
BAD_STUDENT = Text("A student number is a whole number, such as 7.")
CODE_NEEDED = Text("A student number needs a class code beside it.")
