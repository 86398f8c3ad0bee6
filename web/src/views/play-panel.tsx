import type { Result } from "../engine/messages";
import { firstSeats, recordedName } from "../match";
import { CHOICES } from "../settings";
import { choiceText, playerName, scoreText } from "../words";
import { Button, Select, Setting, Working, type Props } from "./controls";

const SIDES = ["black", "white"] as const;

function Ending({ app, result }: Props & { result: Result }) {
  const { words } = app;
  const { match } = app.session;
  if (result === "draw") {
    return <>{words.endsDrawn}</>;
  }
  const way = app.game.view.five.length > 0 ? words.byFive : words.byFoul;
  const name = playerName(words, match.own ? recordedName(match[result]) : app.game.view[result]);
  const people = SIDES.filter((side) => match[side] === "human");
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
  if (play.swap2Stones !== null) {
    const who = words.swap2Seats[play.actor];
    return <>{play.swap2Stones > 0 ? words.placeStones(who, play.swap2Stones) : words.choose(who)}</>;
  }
  return <>{play.hint ? words.hintIs(play.hint.move, scoreText(words, play.hint)) : words.yourMove}</>;
}

/** What has happened in Swap2, until both sides have moved after it. */
function Swap2Story({ app }: Props) {
  const { words } = app;
  const { match } = app.session;
  const { depth } = app.game.view;
  const recent = match.swap2 === "none" ? match.choices.length > 0 && depth <= match.settled + 1 : depth >= 3;
  const opener = words.named(
    words.swap2Seats.black,
    playerName(words, recordedName(firstSeats(match).black)),
  );
  const story = [words.proposed(opener), ...match.choices.map((choice) => choiceText(words, choice))];
  return recent && depth >= 3 ? <p class="muted story">{story.join(" ")}</p> : null;
}

export function PlayPanel({ app }: Props) {
  const { words, engine } = app;
  const { play } = app.activities;
  const playing = app.game.view.result === null;
  const inSwap2 = play.swap2Stones !== null;
  return (
    <section class="card" aria-label={words.activities.play}>
      <p class="status" aria-live={inSwap2 ? "polite" : "off"}>
        <Status app={app} />
      </p>
      <Swap2Story app={app} />
      {play.swap2Stones === 0 && play.personsTurn && (
        <div class="row">
          {SIDES.map((side) => (
            <Button primary onClick={() => play.choose(side)}>
              {words.take(words.sides[side])}
            </Button>
          ))}
          {play.match.swap2 === "proposal" && (
            <Button onClick={() => play.choose("counter")}>{words.addTwo}</Button>
          )}
        </div>
      )}
      <div class="row">
        <Button disabled={play.retractable === 0} onClick={() => play.takeBack()}>
          {words.takeBack}
        </Button>
        <Button
          disabled={!playing || !play.personsTurn || inSwap2 || engine.busy}
          onClick={() => play.askForHint()}
        >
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
            label={inSwap2 ? words.swap2Seats[side] : words.sides[side]}
            value={play.match[side]}
            values={CHOICES[side]}
            text={(seat) => words.seats[seat]}
            onChange={(seat) => play.seat(side, seat)}
          />
        ))}
      </div>
      <Setting app={app} name="moveSeconds" label={words.moveTime} text={words.seconds} restarts />
    </section>
  );
}
