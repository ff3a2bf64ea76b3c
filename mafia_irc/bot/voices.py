"""What computer players say, in four voices: blunt, gentle, analytic and playful.

Each point lists one wording for each voice, in that order, and may then go round again.
"""

from collections.abc import Mapping, Sequence

from mafia_irc.bot.words import N_, _
from mafia_irc.computer.remarks import Point
from mafia_irc.game.rules import Role

VOICES = 4

ROLE_WORDS = {
    Role.CITIZEN: _("citizen"),
    Role.MAFIA: _("mafia"),
    Role.DOCTOR: _("doctor"),
    Role.POLICE: _("police"),
}

LINES: Mapping[Point, Sequence[str]] = {
    Point.SUSPECT: (
        N_("I don't like the look of {who}."),
        N_("I'm sorry, but I do wonder about {who}."),
        N_("My best guess is {who}."),
        N_("Hmm, {who} smells fishy to me."),
        N_("I'm watching {who}."),
        N_("Could it be {who}?"),
        N_("On balance, I suspect {who}."),
        N_("My money's on {who}."),
        N_("{who}, I'd say."),
        N_("I keep coming back to {who}."),
        N_("{who} is at the top of my list."),
        N_("I've got my eye on you, {who}!"),
    ),
    Point.CONVINCED: (
        N_("It's {who}."),
        N_("I'm afraid it has to be {who}."),
        N_("The evidence points to {who}."),
        N_("Gotcha, {who}!"),
        N_("Vote {who}."),
        N_("I really think we should vote for {who}."),
        N_("The case against {who} is strong."),
        N_("Game's up, {who}!"),
    ),
    Point.AGREE: (
        N_("{other} is right about {who}."),
        N_("I feel the same as {other} about {who}."),
        N_("Like {other}, I come out at {who}."),
        N_("Ooh, {who}? I'm with {other}."),
        N_("Same here: {who}."),
        N_("Yes, {who} worries me too."),
        N_("I second {who}."),
        N_("Count me in on {who}!"),
    ),
    Point.DISAGREE: (
        N_("{who}? I don't see it."),
        N_("I'm not so sure about {who}."),
        N_("I'd need more before I voted for {who}."),
        N_("{who}? Nah."),
    ),
    Point.TRUST: (
        N_("Leave {who} alone. {other} checked."),
        N_("I trust {who}, since {other} vouches for them."),
        N_("If {other} is honest, {who} is cleared."),
        N_("{who} gets a pass, thanks to {other}."),
    ),
    Point.NO_SUCH_ROLE: (
        N_("There's no {role} in this game."),
        N_("We haven't got any {role} this game, have we?"),
        N_("They claim {role}, and none was dealt."),
        N_("Claiming {role} in a game without one? Bold!"),
    ),
    Point.TOO_EARLY: (
        N_("One check a night. That story doesn't add up."),
        N_("How could they have found that out so soon?"),
        N_("They report more findings than we've had nights."),
        N_("Checks in broad daylight? Neat trick!"),
    ),
    Point.CONFESSED: (
        N_("They said so themselves."),
        N_("They did say they were mafia."),
        N_("I take a confession at face value."),
        N_("Thanks for the confession!"),
    ),
    Point.CHANGED_STORY: (
        N_("Their story changed."),
        N_("That isn't what they told us before."),
        N_("Their claims contradict each other."),
        N_("Pick a story and stick to it!"),
    ),
    Point.I_FOUND: (
        N_("I checked. Mafia."),
        N_("I checked them myself, and they're mafia."),
        N_("My investigation says mafia."),
        N_("I looked them up. Mafia, through and through!"),
    ),
    Point.FRAMED_ME: (
        N_("That finding on me is a lie."),
        N_("The real police would never have called me mafia."),
        N_("Their report on me is false, so they aren't police."),
        N_("Me, mafia? That badge is plastic!"),
    ),
    Point.TOOK_MY_ROLE: (
        N_("I'm the {role}. They're not."),
        N_("They can't be the {role}, because I am."),
        N_("I am the {role}, so their claim is false."),
        N_("Hey, {role} is my job!"),
    ),
    Point.NAMED: (
        N_("{other} checked them."),
        N_("{other} says they're mafia, and I believe it."),
        N_("{other} reports them as mafia."),
        N_("{other} caught them red-handed!"),
    ),
    Point.RIVALS: (
        N_("They and {other} both say {role}. I believe {other}."),
        N_("{other} claims {role} too, and sounds more honest."),
        N_("Their claim to be {role} conflicts with {other}'s."),
        N_("One {role} too many, and I like {other} better."),
    ),
    Point.SPARED: (
        N_("They voted to spare {other}."),
        N_("They wouldn't vote against {other}."),
        N_("Their vote protected {other}."),
        N_("Awfully keen to save {other}, weren't they?"),
    ),
    Point.HOUNDED: (
        N_("They went after {other}, who was town."),
        N_("They voted for poor {other}, who was innocent."),
        N_("They voted for {other}, who we now know was town."),
        N_("They wanted {other} gone, and {other} was one of us!"),
    ),
    Point.SILENCED: (
        N_("{other} voted for them and died that night."),
        N_("{other} suspected them, and look what happened."),
        N_("{other}'s vote against them is a motive."),
        N_("{other} votes for them and turns up dead? Funny, that."),
    ),
    Point.STARTED_IT: (
        N_("They started the pile on {other}."),
        N_("They were so quick to vote for {other}."),
        N_("They cast the first vote against {other}."),
        N_("Who led the charge on {other}? Exactly."),
    ),
    Point.SWITCHED: (
        N_("They flipped their vote to {other}."),
        N_("They changed their vote to {other} rather suddenly."),
        N_("They switched to {other} between the two votes."),
        N_("That hop over to {other} was very convenient."),
    ),
    Point.ABSTAINED: (
        N_("They ducked the vote."),
        N_("They abstained when we needed them."),
        N_("Abstaining is a good way to leave no trail."),
        N_("Comfy up there on the fence?"),
    ),
    Point.AGAINST_ME: (
        N_("They voted for me, and I'm town."),
        N_("They voted for me, and I've done nothing."),
        N_("They voted for me, and I know that's a miss."),
        N_("They voted for me. Me! Of all people!"),
    ),
    Point.ELIMINATION: (
        N_("Not many others it could be."),
        N_("Most of the others seem honest to me."),
        N_("It comes down to elimination."),
        N_("I'm running out of other suspects!"),
    ),
    Point.HUNCH: (
        N_("Gut feeling."),
        N_("It's only a feeling, though."),
        N_("I have no hard evidence yet."),
        N_("Don't ask me why!"),
        N_("No proof. Yet."),
        N_("I could well be wrong."),
        N_("We have to start somewhere."),
        N_("My nose is never wrong. Well, rarely."),
    ),
    Point.DENY: (
        N_("Wrong, {who}."),
        N_("Oh, {who}, it really isn't me."),
        N_("You're mistaken about me, {who}."),
        N_("Me? I'm wounded, {who}!"),
        N_("Not me, {who}."),
        N_("Please don't waste a vote on me, {who}."),
        N_("A vote for me helps only the mafia, {who}."),
        N_("Nice try, {who}!"),
    ),
    Point.PLEAD: (
        N_("You've got the wrong one."),
        N_("Please, I'm on your side."),
        N_("Executing me costs the town a day."),
        N_("Whoa, whoa, put the rope down!"),
        N_("Hang me and you'll regret it."),
        N_("I know how it looks, but I'm not mafia."),
        N_("Before you decide: I am not mafia."),
        N_("I'm too young and innocent for this!"),
    ),
    Point.VOUCHED: (
        N_("{other} cleared me."),
        N_("{other} checked me, remember?"),
        N_("{other}'s report clears me."),
        N_("Ask {other}: I'm squeaky clean!"),
    ),
    Point.MY_ROLE: (
        N_("I'm the {role}."),
        N_("I really am the {role}."),
        N_("You would be losing your {role}."),
        N_("I'm your {role}, for crying out loud!"),
    ),
    Point.THANK: (
        N_("Good call, {who}."),
        N_("Thank you, {who}. That means a lot."),
        N_("Noted, {who}, and correct."),
        N_("Aw, {who}, you're my favorite!"),
    ),
    Point.GREET: (
        N_("Right. Let's find them."),
        N_("Hello, everyone. Good luck!"),
        N_("Good morning. We know nothing yet, so let's hear from everyone."),
        N_("Morning, all! Any mafia care to own up?"),
    ),
    Point.WATCH_VOTES: (
        N_("Talk is cheap. Watch the votes."),
        N_("Let's all vote today, so we have something to go on."),
        N_("Mafia rarely vote for each other. Remember who votes for whom."),
        N_("Pointing fingers already? I love this town."),
    ),
    Point.POLICE_WAIT: (
        N_("Police, keep your head down until you've got something."),
        N_("I hope the police stay hidden for now."),
        N_("The police have had no night yet, so any finding today is false."),
        N_("Dear police: happy hunting tonight!"),
    ),
    Point.ASK: (
        N_("{who}. Give us a name."),
        N_("What do you think, {who}? Does anyone worry you?"),
        N_("{who}, whom do you suspect?"),
        N_("You're quiet, {who}! Who's your pick?"),
    ),
    Point.MOURN: (
        N_("So they got {who}."),
        N_("Poor {who}."),
        N_("So {who} was town."),
        N_("Not {who}! I liked {who}!"),
    ),
    Point.NOBODY_DIED: (
        N_("Nobody dead. Good."),
        N_("Everyone's still here. What a relief!"),
        N_("No death, so the mafia have lost a night."),
        N_("All alive? Somebody had a bad night!"),
    ),
    Point.LAST_CHANCE: (
        N_("Miss today and we could be done."),
        N_("We may not get another chance."),
        N_("One wrong execution may now lose the game."),
        N_("No pressure, but this could be it!"),
    ),
    Point.READY_TO_VOTE: (
        N_("Still {who} for me. Say !skip and let's vote."),
        N_("I still think it's {who}. Shall we !skip to the vote?"),
        N_("My choice is still {who}. I'll !skip when you do."),
        N_("Still {who}! Say !skip if you're as ready as I am."),
    ),
    Point.USE_CLAIM: (
        N_("Then put it on record, {who}: !claim."),
        N_("Would you say that with !claim, {who}, so that it counts?"),
        N_("{who}, I only weigh roles that are stated with !claim."),
        N_("Big news, {who}! Make it official with !claim."),
    ),
    Point.PROPOSE: (
        N_("I say {who}. Your call."),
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
}
