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
    Point.NOT_NOW: (
        N_("Save it for after the game."),
        N_("Could we chat about that afterwards?"),
        N_("I know little beyond this game."),
        N_("Ask me again if we both survive!"),
    ),
    Point.MY_MISTAKE: (
        N_("Then I misread you."),
        N_("Oh, I'm sorry, I misunderstood."),
        N_("Then I misunderstood, so please put it another way."),
        N_("Oops, wrong end of the stick!"),
    ),
    Point.WE_SHALL_SEE: (
        N_("Maybe, and the votes will show it."),
        N_("You may be right, so let's watch carefully."),
        N_("That is plausible, and the votes will test it."),
        N_("Spoken like a true detective!"),
        N_("We'll know more tomorrow."),
        N_("I'd been thinking something like that."),
        N_("Perhaps, though it does not yet give us a name."),
        N_("The plot thickens!"),
    ),
}
