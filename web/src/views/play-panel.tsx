import { CHOICES } from "../settings";
import { scoreText } from "../words";
import { Button, Select, Setting, Working, type Props } from "./controls";
import { Fouls } from "./fouls";

const SIDES = ["black", "white"] as const;

function Status({ app }: Props) {
  const { words, engine } = app;
  const { play } = app.activities;
  if (engine.busy) {
    return <Working>{words.thinking}</Working>;
  }
  if (app.game.view.result !== null) {
    return <>{words.gameOver}</>;
  }
  if (!play.personsTurn) {
    return <>{words.paused}</>;
  }
  if (play.swap2Stones !== null) {
    return <>{play.swap2Stones > 0 ? words.placeStones(play.swap2Stones) : words.chooseFirst}</>;
  }
  return <>{play.hint ? words.hintIs(play.hint.move, scoreText(words, play.hint)) : words.yourMove}</>;
}

export function PlayPanel({ app }: Props) {
  const { words, engine, settings } = app;
  const { play } = app.activities;
  const playing = app.game.view.result === null;
  const inSwap2 = play.swap2Stones !== null;
  return (
    <>
      <section class="card" aria-label={words.activities.play}>
        <p class="status" aria-live={inSwap2 ? "polite" : "off"}>
          <Status app={app} />
        </p>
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
          <Button disabled={play.undoable === 0} onClick={() => play.undo()}>
            {words.undo}
          </Button>
          <Button
            disabled={!playing || !play.personsTurn || inSwap2 || engine.busy}
            onClick={() => play.askForHint()}
          >
            {words.hint}
          </Button>
          {!playing ? (
            <Button primary onClick={() => play.newGame({})}>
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
        <div class="row">
          {SIDES.map((side) => (
            <Select
              label={inSwap2 ? words.swap2Seats[side] : words.sides[side]}
              value={settings[side]}
              values={CHOICES[side]}
              text={(seat) => words.seats[seat]}
              onChange={(seat) => play.seat(side, seat)}
            />
          ))}
        </div>
        <Setting app={app} name="moveSeconds" label={words.moveTime} text={words.seconds} restarts />
      </section>
      <Fouls app={app} />
    </>
  );
}
