"""The kinds of exercise, and the box in which a student answers them."""

from cardgames.classroom.exercises.base import Choice, Exercise, Verdict, vary
from cardgames.classroom.exercises.cards import WhichCards, WhichMove, WriteBot, hands, playable
from cardgames.classroom.exercises.coded import WriteFunction
from cardgames.classroom.exercises.numeric import Count, Number, Probability
from cardgames.classroom.exercises.prediction import Prediction, nearest
