// What the server sends the shared screen: see mafia_irc/bot/view/shared_screen.py.

interface ScreenView extends Pick<View, "table" | "seats" | "votes" | "clock"> {
  /** Of the last game, until the next begins. */
  ending?: { title: string; cast: { nick: string; role: Block; won: boolean }[] };
  /** With `key` or `password`, giving that would help. */
  refusal?: { text: string; key?: boolean; password?: boolean };
}
