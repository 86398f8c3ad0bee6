import { deedsOf } from "../activities/opening";
import type { Result, Side } from "../engine/messages";
import { firstColour, recordedName } from "../match";
import { CHOICES } from "../settings";
import { deedText, playerName } from "../words";
import { Button, Select, Setting, Working, type Props } from "./controls";
import { Choices, Task } from "./opening";

const SIDES = ["black", "white"] as const;

function Ending({ app, result }: Props & { result: Result }) {
  const { words } = app;
  const { match } = app.session;
  const { play } = app.activities;
  if (result === "draw") {
    return <>{words.endsDrawn}</>;
  }
  const way = app.game.view.five.length > 0 ? words.byFive : words.byFoul;
  const name = playerName(words, match.own ? recordedName(play.seatOf(result)) : app.game.view[result]);
  const people = SIDES.filter((side) => play.seatOf(side) === "human");
  if (match.own && people.length === 1 && people[0] === result) {
    return <>{words.youWin(words.sides[result], way)}</>;
  }
  const named = name && !(match.own && people.length === 2);
  return <>{words.endsWon(named ? words.named(words.sides[result], name) : words.sides[result], way)}</>;
}

function Status({ app }: Props) {
  const { words, engine } = app;
  const { play } = app.activities;
  const { result } = app.game.view;
  if (engine.busy) {
    return <Working app={app}>{words.thinking}</Working>;
  }
  if (result !== null) {
    return <Ending app={app} result={result} />;
  }
  if (!play.personsTurn) {
    return <>{words.paused}</>;
  }
  if (play.hintText) {
    return <>{play.hintText(words)}</>;
  }
  return play.inOpening ? <Task app={app} /> : <>{words.yourMove}</>;
}

/** What the other player has just decided, which the board does not show. */
function LatestDecisions({ app }: Props) {
  const { words, session } = app;
  const { opening, position } = app.game.view;
  const deeds = position.stones.length <= opening.stones + 1 ? deedsOf(opening, 0, opening.known) : [];
  const seat = deeds.at(-1)?.seat;
  const goesOn = opening.in_force && opening.actor && firstColour(opening.actor, opening) === seat;
  const latest = goesOn ? [] : deeds.slice(deeds.map((deed) => deed.seat !== seat).lastIndexOf(true) + 1);
  return latest.some(({ step }) => step !== "stone") ? (
    <p class="muted story">{latest.map((deed) => deedText(words, deed, session.match)).join(" ")}</p>
  ) : null;
}

export function PlayPanel({ app }: Props) {
  const { words, engine } = app;
  const { play } = app.activities;
  const playing = app.game.view.result === null;
  const { opening } = app.game.view;
  // While colours may still be exchanged, the selectors stay with the players.
  const firstOf = (side: Side) => (play.inOpening ? side : firstColour(side, opening));
  return (
    <section class="card" aria-label={words.activities.play}>
      <p class="status" aria-live={play.inOpening ? "polite" : "off"}>
        <Status app={app} />
      </p>
      <LatestDecisions app={app} />
      {play.inOpening && play.personsTurn && <Choices app={app} onChoose={(action) => play.choose(action)} />}
      <div class="row">
        <Button disabled={!play.retractable} onClick={() => play.takeBack()}>
          {words.takeBack}
        </Button>
        <Button disabled={!playing || !play.personsTurn || engine.busy} onClick={() => play.askForHint()}>
          {words.hint}
        </Button>
        {!playing ? (
          <Button primary onClick={() => app.newGame(play.rematch)}>
            {words.playAgain}
          </Button>
        ) : engine.busy || play.personsTurn ? (
          <Button disabled={!engine.busy} onClick={() => app.stop()}>
            {words.stop}
          </Button>
        ) : (
          <Button primary onClick={() => play.resume()}>
            {words.resume}
          </Button>
        )}
        {play.mustPass && play.personsTurn && (
          <Button onClick={() => play.click("pass")}>{words.passMove}</Button>
        )}
      </div>
      <div class="row seats">
        {SIDES.map((side) => (
          <Select
            label={play.inOpening ? words.roles[side] : words.sides[side]}
            value={play.match[firstOf(side)]}
            values={CHOICES[side]}
            text={(seat) => words.seats[seat]}
            onChange={(seat) => play.seat(firstOf(side), seat)}
          />
        ))}
      </div>
      <Setting app={app} name="moveSeconds" label={words.moveTime} text={words.seconds} restarts />
    </section>
  );
}
