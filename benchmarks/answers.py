"""How long the answer box takes to read what is typed: python benchmarks/answers.py"""

from statistics import median
from time import process_time

from cardgames.classroom import exercise
from cardgames.classroom.exercises.box import ExerciseBox

# Each is read after every keystroke, as it is in the box.
TYPED = {
    "a fraction": ("king-next", "3/40"),
    "a calculation": ("exam-seeds", "C(6; 4) × 0,8^4 × 0,2^2 = 24,576 %"),
    "a sentence": ("exam-raffle", "I think the expected gain is about minus zero point six euros"),
    "cards": ("bridge-may-play", "the ten, 7H, jack of diamonds and an ace"),
    "200 characters": ("fair-prize", "C(500,250)/499!*" * 12 + "12345678"),
}


def milliseconds(box, text):
    start = process_time()
    box.reply({"text": text})
    return 1000 * (process_time() - start)


if __name__ == "__main__":
    print("Python's time for one keystroke, in ms: the median, and the slowest")
    for label, (name, text) in TYPED.items():
        box = ExerciseBox(exercise(name))
        box.reply({"text": "1"})  # The first reading compiles the patterns.
        times = [milliseconds(box, text[:end]) for end in range(1, len(text) + 1)]
        print(f"{median(times):6.2f} {max(times):6.2f}  {label}", flush=True)
