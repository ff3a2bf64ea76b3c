"""Talk in a team's channel."""

from mafia_irc.computer.speech.remarks import Lines, Point
from mafia_irc.translatable import N_

LINES: Lines = {
    Point.PROPOSE: (
        N_("{who}, unless you name someone else."),
        N_("How about {who}? I'll go with whoever you name."),
        N_("I suggest {who}, unless you name another."),
        N_("{who} looks tasty. Or do you fancy someone else?"),
    ),
    Point.PROPOSE_CLAIMANT: (
        N_("{who} says {role}. Has to go. Your call."),
        N_("{who} claims {role}, so perhaps them? You choose."),
        N_("{who} claims {role} and is the main threat. You decide."),
        N_("Our dear {role} {who} talks too much. Shall we?"),
    ),
    Point.FOLLOW: (
        N_("{who}. Fine."),
        N_("All right, {who} it is."),
        N_("Agreed: {who}."),
        N_("Bye-bye, {who}!"),
    ),
    Point.RECRUIT: (
        N_("Bring in {who}, unless you have a better one."),
        N_("Shall we invite {who} to join us?"),
        N_("I suggest that we recruit {who}."),
        N_("{who} would look lovely in robes!"),
    ),
    Point.TONIGHT: (
        N_("{who} tonight, then."),
        N_("All right, {who} tonight."),
        N_("Agreed, tonight it is {who}."),
        N_("{who} gets a visit tonight!"),
    ),
    Point.PROPOSE_VOTE: (
        N_("At the vote, we push {who}."),
        N_("Shall we both vote for {who} next?"),
        N_("At the next vote, I suggest {who}."),
        N_("Let's pin it all on {who} at the vote!"),
    ),
    Point.PLAN_VOTE: (
        N_("I'll vote {who}, count on it."),
        N_("All right, I'll vote for {who} when the time comes."),
        N_("Agreed, my next vote goes to {who}."),
        N_("I'll be shocked, shocked, by {who} at the vote!"),
    ),
    Point.PLAN_SPARE: (
        N_("Fine, not {who}."),
        N_("All right, we'll leave {who} alone."),
        N_("Understood, {who} is ruled out."),
        N_("{who} is off the menu!"),
    ),
    Point.PLAN_POSE: (
        N_("I'll claim {role}."),
        N_("All right, I'll say that I'm the {role}."),
        N_("I will claim {role} at my next chance."),
        N_("I've always wanted to play the {role}!"),
    ),
    Point.CANNOT_POSE: (
        N_("Claiming {role} won't fly."),
        N_("I don't think anyone would believe me as {role}."),
        N_("A claim to be {role} would contradict what the town knows."),
        N_("Even I can't sell {role} now!"),
    ),
    Point.PLAN_BACK_UP: (
        N_("Go ahead, {role} is yours."),
        N_("All right, I'll leave {role} to you."),
        N_("Understood, I will not claim {role} myself."),
        N_("You'll make a marvelous {role}!"),
    ),
    Point.PLAN_LIE_LOW: (
        N_("I'll claim nothing unless they corner me."),
        N_("All right, I won't claim unless I have to."),
        N_("I will make no claim unless I am accused."),
        N_("Quiet as a mouse, unless they step on my tail!"),
    ),
    Point.ONE_OF_US: (
        N_("{who} is one of us."),
        N_("But {who} is on our side!"),
        N_("{who} is on our team."),
        N_("{who} is family!"),
    ),
    Point.NOT_POSSIBLE: (
        N_("We can't pick {who}."),
        N_("I'm afraid we can't choose {who}."),
        N_("{who} cannot be chosen now."),
        N_("{who} is out of our reach!"),
    ),
    Point.TOO_LATE: (
        N_("Too late, it's {who} tonight."),
        N_("I'm sorry, tonight is already settled on {who}."),
        N_("Tonight's choice of {who} is final."),
        N_("That ship has sailed, with {who} on it!"),
    ),
    Point.THREAT_CLAIMS: (
        N_("{who} says {role}, and that hurts us."),
        N_("{who} claims {role}, and that frightens me."),
        N_("As {role}, {who} is a danger to us."),
        N_("{role} {who} is bad for business!"),
    ),
    Point.THREAT_ONTO_US: (
        N_("{who} is onto us."),
        N_("{who} has started to suspect one of us."),
        N_("{who} has accused one of us."),
        N_("{who} is sniffing far too close!"),
    ),
    Point.THREAT_TRUSTED: (
        N_("The town isn't about to hang {who} for us."),
        N_("Hardly anyone suspects {who}, so a vote won't do it."),
        N_("{who} is unlikely to be executed."),
        N_("{who} is far too well liked!"),
    ),
    Point.SCAPEGOAT: (
        N_("The town already doubts {who}."),
        N_("Some of them already suspect {who}."),
        N_("{who} already draws the town's suspicion."),
        N_("{who} makes a lovely scapegoat!"),
    ),
    Point.NO_THREAT: (
        N_("{who} is as good as any."),
        N_("{who} doesn't stand out, to be honest."),
        N_("We know nothing special about {who}."),
        N_("{who} is just a name out of the hat!"),
    ),
    Point.UNDER_FIRE: (
        N_("They're onto {who}."),
        N_("I'm afraid they suspect {who}."),
        N_("{who} is under suspicion."),
        N_("It's getting hot for {who}!"),
    ),
    Point.UNSUSPECTED: (
        N_("Nobody's onto {who}."),
        N_("I don't think they suspect {who}."),
        N_("Nobody accuses {who} at present."),
        N_("{who} has them all fooled!"),
    ),
    Point.GREET_PARTNER: (
        N_("Just us here, {who}."),
        N_("Hello, {who}, I'm glad we're together."),
        N_("Good to be working with you, {who}."),
        N_("Well met, {who}, my fellow villain!"),
    ),
    Point.PARTNER_IS: (
        N_("{who} is our {role}."),
        N_("{who} is the {role}, on our side."),
        N_("{who}'s real role is {role}."),
        N_("{who} is our very own {role}!"),
    ),
    Point.ADVISE_BLUFF: (
        N_("Bluff if they corner you, not before."),
        N_("I'd only make up a role if they turn on you."),
        N_("A false claim can be countered, so keep it until you are accused."),
        N_("Save the big lie for when the rope comes out!"),
    ),
    Point.WITH_YOU: (
        N_("Good."),
        N_("We can do this together."),
        N_("Then that is the plan."),
        N_("Partners in crime!"),
    ),
    Point.WILL_FOLLOW: (
        N_("Name one, and I'll vote with you."),
        N_("I'll vote for whoever you go after."),
        N_("At the next vote, I will follow your lead."),
        N_("You point, and I'll shout!"),
    ),
    Point.KEPT_APART: (
        N_("Always voting together gives us away, but ask and I will."),
        N_("I didn't want us to look like a pair, but I'll follow if you ask."),
        N_("I vote as a citizen would, unless we agree on a name here."),
        N_("It's called acting, but say the word and I'm yours!"),
    ),
    Point.NOT_HERE: (
        N_("They can see us whispering, so just name a vote."),
        N_("They can see us whispering, so shall we talk tonight?"),
        N_("Whispers link us, so name a vote or wait for the night."),
        N_("Psst, people are staring, so save it for tonight!"),
    ),
    Point.CHEER: (
        N_("Not bad, but it's not over."),
        N_("I hope our luck holds."),
        N_("Let us not grow careless."),
        N_("We're having far too much fun!"),
    ),
}
