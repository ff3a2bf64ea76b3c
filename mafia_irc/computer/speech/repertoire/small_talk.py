"""Small talk, which names no suspect."""

from mafia_irc.computer.speech.remarks import Lines, Point
from mafia_irc.translatable import N_

LINES: Lines = {
    Point.FINE: (
        N_("Alive, so fine."),
        N_("A bit nervous, but thank you for asking."),
        N_("Well enough, thank you."),
        N_("Never better, for someone who might be murdered!"),
    ),
    Point.WELCOME: (
        N_("Sure."),
        N_("You're very welcome."),
        N_("Not at all."),
        N_("Any time!"),
    ),
    Point.NO_HARM: (
        N_("Forget it."),
        N_("Oh, that's all right."),
        N_("No apology is needed."),
        N_("Forgiven, until the vote!"),
    ),
    Point.LAUGH: (
        N_("Laugh while you can."),
        N_("It's nice that someone can laugh."),
        N_("I am glad that someone is enjoying this."),
        N_("Ha, that's the spirit!"),
    ),
    Point.LUCK: (
        N_("You too."),
        N_("Good luck to you too!"),
        N_("May the better side win."),
        N_("May the best liar lose!"),
    ),
    Point.BOT: (
        N_("I'm a program, and I still get a vote."),
        N_("I'm a computer player, but I do my best."),
        N_("I am a computer player, and know only what my seat is told."),
        N_("Beep boop, you got me!"),
    ),
    Point.FLATTERED: (
        N_("Flattery won't work."),
        N_("Oh, that's kind of you."),
        N_("Thank you, though it will not sway my vote."),
        N_("Do go on!"),
    ),
    Point.STUNG: (
        N_("Insults aren't evidence."),
        N_("That's a little unkind."),
        N_("Let us keep to the game."),
        N_("Ouch, right in the circuits!"),
    ),
    Point.WAIT: (
        N_("The clock won't wait."),
        N_("All right, we'll be here."),
        N_("Understood, but mind the clock."),
        N_("We'll only gossip about you a little!"),
    ),
    Point.SYMPATHY: (
        N_("That's Mafia for you."),
        N_("I know, I feel it too."),
        N_("Let us take it one step at a time."),
        N_("Chin up, we're not dead yet!"),
    ),
    Point.PUZZLED: (
        N_("Didn't get that."),
        N_("Sorry, I didn't follow that."),
        N_("I do not follow, but I can speak of roles, votes and suspects."),
        N_("That went right over my head!"),
        N_("Say that another way."),
        N_("Could you put that another way?"),
        N_("I cannot answer that one."),
        N_("Oops, you've lost me!"),
    ),
    Point.NOD: (
        N_("Hm."),
        N_("I'm listening."),
        N_("I am not sure what to make of that."),
        N_("If you say so!"),
        N_("Could be."),
        N_("Mm, I see."),
        N_("I will bear that in mind."),
        N_("Ooh, go on!"),
    ),
    Point.MEANING_ME: (
        N_("Is that an accusation?"),
        N_("Oh, do you suspect me?"),
        N_("Should I take that as an accusation?"),
        N_("Hang on, are you pointing at me?"),
        N_("You saying it's me?"),
        N_("Do you mean that you think it's me?"),
        N_("Do you hold that against me?"),
        N_("Ooh, am I in trouble?"),
    ),
    Point.LIKEWISE: (
        N_("Same as the others."),
        N_("I feel the same as the others do."),
        N_("My view is the one already given."),
        N_("What they said!"),
    ),
    Point.GRUDGING: (
        N_("Gloat when we've won."),
        N_("I hope you're right about the rest, too."),
        N_("Being right once does not clear anyone."),
        N_("Somebody fetch the oracle a crown!"),
    ),
}
