"""Talk once the game is over, when every role is known."""

from mafia_irc.computer.speech.remarks import Lines, Point
from mafia_irc.translatable import N_

LINES: Lines = {
    Point.GOOD_GAME: (
        N_("Yeah, good game."),
        N_("It was, thank you for playing!"),
        N_("A good game, thank you."),
        N_("GG, what a ride!"),
    ),
    Point.NO_HARD_FEELINGS: (
        N_("No hard feelings, that's the game."),
        N_("Oh, don't be sorry, it's all part of the game."),
        N_("There is nothing to forgive, it was fair play."),
        N_("Forgiven, but I'll remember it next game!"),
    ),
    Point.MODEST: (
        N_("Thanks, some of it was luck."),
        N_("Oh, thank you, I was so nervous!"),
        N_("Thank you, I had some luck as well."),
        N_("Why, thank you, I'll be here all week!"),
    ),
    Point.TEAMWORK: (
        N_("We made a good team."),
        N_("I couldn't have done it without you!"),
        N_("It took all of our side, you included."),
        N_("Dream team, that's us!"),
    ),
    Point.YOU_WERE_RIGHT: (
        N_("You called it, and we should have listened."),
        N_("You were right, and I wish we'd seen it sooner."),
        N_("You were right, and the credit is yours."),
        N_("All right, all right, you told us so!"),
    ),
    Point.MY_FAULT: (
        N_("Yeah, I misread it, sorry."),
        N_("I know, I'm sorry, it looked so different at the time."),
        N_("I judged it as well as I could, and I am sorry where I erred."),
        N_("Oops, not my finest hour!"),
        N_("Should've trusted you, my bad."),
        N_("I wish I'd listened to you, I'm so sorry."),
        N_("I believed the wrong story, and I apologise."),
        N_("They had me completely fooled, sorry!"),
    ),
    Point.HAD_TO_LIE: (
        N_("That was my job, I had to sell it."),
        N_("I felt awful about it, but I had to play my part."),
        N_("My role called for it, so I did what looked most innocent."),
        N_("All an act, and I loved every minute!"),
    ),
    Point.YOU_GOT_ME: (
        N_("You got me, fair and square."),
        N_("You saw right through me, well done."),
        N_("You found me out, and deserved the win."),
        N_("Curses, foiled again!"),
    ),
    Point.YOU_FOOLED_US: (
        N_("You had us fooled, well played."),
        N_("You hid it so well, I'm still in shock."),
        N_("You deceived the table thoroughly, well played."),
        N_("I'm never trusting you again!"),
    ),
    Point.NICE_TRY: (
        N_("You made us work for it."),
        N_("You did well, it's hard to keep that up."),
        N_("It was a good attempt, and it might have worked."),
        N_("So close, you sneaky thing!"),
    ),
    Point.WHAT_I_KNEW: (
        N_("I went by the votes and claims, and guessed the rest."),
        N_("I only had the votes and claims to go on, and some of it was guessing."),
        N_("It was the best choice on what I knew then."),
        N_("Half deduction and half dumb luck!"),
        N_("No big secret, I just added up who sided with whom."),
        N_("I was never sure, I just went with what felt right."),
        N_("I weighed who had sided with whom, and chose the likelier story."),
        N_("It all made perfect sense at the time!"),
    ),
    Point.I_WAS: (
        N_("Yep, I was {a_role}."),
        N_("Yes, I was {a_role} all along."),
        N_("Indeed, my role was {role}."),
        N_("Surprise, I was {a_role}!"),
    ),
    Point.HARD_LUCK: (
        N_("Rough one, we'll get them next time."),
        N_("Never mind, we did our best."),
        N_("It was close, and the next may go our way."),
        N_("We were robbed, I tell you!"),
    ),
    Point.REMATCH: (
        N_("I'm in, type !ready."),
        N_("I'd love another, just type !ready."),
        N_("Gladly, type !ready and we begin."),
        N_("Yes, hit !ready and deal me in!"),
    ),
    Point.GOODBYE: (
        N_("See you."),
        N_("Bye, come back soon!"),
        N_("Until next time."),
        N_("Bye, sleep with one eye open!"),
    ),
    Point.FOR_COVER: (
        N_("Sorry, partner, it was the best cover I had."),
        N_("I'm sorry, I was only trying to keep our side from being found out."),
        N_("I judged it the best way to keep suspicion off us."),
        N_("All part of the master plan, partner!"),
    ),
}
