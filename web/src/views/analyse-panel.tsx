import { TOOLS } from "../activities/analyse";
import { opponent, type Analysis, type Explanation, type Side } from "../engine/messages";
import { actionText, percent, scoreText } from "../words";
import { BookSummary } from "./book-panel";
import {
  Button,
  Checkbox,
  Mirrors,
  Segments,
  Select,
  Setting,
  Spotlit,
  StoneIcon,
  Working,
  type Props,
} from "./controls";
import { Choices, Task } from "./opening";

const SIDES: Side[] = ["black", "white"];

function Options({ app }: Props) {
  const { words } = app;
  const { analyse } = app.activities;
  return (
    <ol class="lines" aria-label={words.bestOptions}>
      {analyse.options.map((option, rank) => (
        <li>
          <button type="button" class="spotlit" onClick={() => analyse.choose(option.action)}>
            <b>{actionText(words, option.action, app.game.view.opening.actor)}</b>{" "}
            <span class="score">{scoreText(words, option)}</span>{" "}
            <Mirrors points={analyse.advice?.mirrors[rank]} />
          </button>
        </li>
      ))}
    </ol>
  );
}

function Advice({ app }: Props) {
  const { words } = app;
  const { analyse } = app.activities;
  const { options } = analyse;
  return (
    <>
      <p class="status">
        <Task app={app} />
      </p>
      <Choices app={app} onChoose={(action) => analyse.choose(action)} />
      {options.length > 0 && (
        <>
          <Options app={app} />
          <p class="muted">{words.adviceHelp}</p>
        </>
      )}
      {options.length > 0 && app.game.view.opening.step === "offer" && (
        <Button onClick={() => analyse.choose(...options.map(({ action }) => action))}>
          {words.offerThese}
        </Button>
      )}
    </>
  );
}

function Lines({ app, analysis }: Props & { analysis: Analysis }) {
  const { words } = app;
  const rate = analysis.lines[0].win_rate;
  const black = app.game.view.position.side === "black" ? rate : 1 - rate;
  return (
    <>
      <div class="balance" role="img" aria-label={words.blackRate(percent(black))}>
        <div style={{ width: `${100 * black}%` }} />
      </div>
      <ol class="lines" aria-label={words.bestLines}>
        {analysis.lines.map((line, rank) => (
          <li>
            <Spotlit app={app} spotlight={app.activities.analyse.spotlight(line)}>
              <b>{line.move}</b> <span class="score">{scoreText(words, line)}</span>{" "}
              <Mirrors points={analysis.mirrors[rank]} />{" "}
              <span class="muted rest">{line.line.slice(1).join(" ")}</span>
            </Spotlit>
          </li>
        ))}
      </ol>
    </>
  );
}

function Search({ app }: Props) {
  const { words, engine, settings } = app;
  const { analyse } = app.activities;
  const { analysis, advice } = analyse;
  const best = analysis?.lines.at(0);
  const effort = advice
    ? words.adviceEffort(words.nodes(advice.nodes), (advice.ms / 1000).toFixed(1))
    : analysis &&
      best &&
      words.effort(
        Math.max(...analysis.lines.map(({ depth }) => depth)),
        words.nodes(analysis.nodes),
        (analysis.ms / 1000).toFixed(1),
      );
  const keep = (keepsAnalysis: boolean) => {
    app.set({ keepsAnalysis });
    app.update();
  };
  const follow = (follows: boolean) => {
    analyse.followsOpening = follows;
    app.update();
  };
  return (
    <section class="card" aria-label={words.activities.analyse}>
      <div class="row spread">
        <p class="muted effort">
          {engine.busy ? (
            <Working app={app}>{effort ?? words.thinking}</Working>
          ) : (
            (effort ?? words.noAnalysis)
          )}
        </p>
        <Button
          primary={!engine.busy}
          disabled={!engine.busy && app.game.view.result !== null}
          onClick={() => (engine.busy ? app.stop() : analyse.start())}
        >
          {engine.busy ? words.stop : words.startAnalysis}
        </Button>
      </div>
      {analyse.inOpening && <Advice app={app} />}
      {/* Its height is fixed, so that the controls stay under the finger while lines come and go. */}
      {!analyse.inOpening && (analyse.wanted || best) && (
        <div class="results" style={{ "--lines": settings.lines }}>
          {analysis && best && <Lines app={app} analysis={analysis} />}
        </div>
      )}
      <div class="row">
        <Setting app={app} name="lines" label={words.lines} text={String} restarts />
        <Setting app={app} name="analysisSeconds" label={words.timeLimit} text={words.seconds} restarts />
        {!analyse.inOpening && (
          <Checkbox label={words.heat} checked={settings.heat} onChange={(heat) => app.set({ heat })} />
        )}
      </div>
      {!analyse.inOpening && (
        <Checkbox label={words.keepAnalysis} checked={settings.keepsAnalysis === true} onChange={keep} />
      )}
      {!analyse.inOpening && settings.keepsAnalysis && (
        <p class="muted kept">
          <BookSummary app={app} />
        </p>
      )}
      {app.game.view.opening.rule !== "free" && (
        <Checkbox label={words.followOpening} checked={analyse.followsOpening} onChange={follow} />
      )}
    </section>
  );
}

function Findings({ app, explanation: { shapes, win, threat } }: Props & { explanation: Explanation }) {
  const { words } = app;
  const { side } = app.game.view.position;
  return (
    <>
      {win && (
        <Spotlit app={app} spotlight={{ id: "win", side, line: win.line }}>
          <b>{words.hasWin(words.sides[side], words.winKinds[win.kind], win.win_in)}</b>
        </Spotlit>
      )}
      {threat && (
        <div>
          <Spotlit app={app} spotlight={{ id: "threat", side: opponent(side), line: threat.line }}>
            <b>{words.threatens(words.sides[opponent(side)], words.winKinds[threat.kind], threat.win_in)}</b>
          </Spotlit>
          <Spotlit app={app} spotlight={{ id: "answers", side, points: threat.answers }}>
            {words.answers(threat.answers)}
          </Spotlit>
          {threat.fours.length > 0 && (
            <Spotlit app={app} spotlight={{ id: "fours", side, points: threat.fours }}>
              {words.foursFirst(threat.fours)}
            </Spotlit>
          )}
        </div>
      )}
      <div class="shapes">
        {shapes.black.length + shapes.white.length === 0 && <p class="muted">{words.noShapes}</p>}
        {SIDES.flatMap((owner) =>
          shapes[owner].map(({ shape, stones, points }) => (
            <Spotlit app={app} spotlight={{ id: stones.join(), side: owner, stones, points }}>
              <StoneIcon side={owner} />
              <span class="unseen">{words.sides[owner]} </span>
              {words.shapes[shape]} <span class="muted">{stones.join(" ")}</span>
            </Spotlit>
          )),
        )}
      </div>
    </>
  );
}

function Editor({ app }: Props) {
  const { words, game } = app;
  const { analyse } = app.activities;
  const { position } = game.view;
  const chooseTool = (tool: typeof analyse.tool) => {
    analyse.tool = tool;
    app.redraw();
  };
  return (
    <details class="card" onToggle={(event) => event.currentTarget.open || chooseTool("move")}>
      <summary>{words.editor}</summary>
      <div class="stack">
        <Segments
          label={words.tool}
          value={analyse.tool}
          values={TOOLS}
          text={(tool) => words.tools[tool]}
          onChange={chooseTool}
        />
        <div class="row">
          <Select
            label={words.sideToMove}
            value={position.side}
            values={SIDES}
            text={(side) => words.sides[side]}
            onChange={(side) => analyse.edit([], null, side)}
          />
        </div>
        <Button
          disabled={position.stones.length === 0}
          onClick={() =>
            analyse.edit(
              position.stones.map(({ point }) => point),
              null,
              "black",
            )
          }
        >
          {words.clearBoard}
        </Button>
      </div>
    </details>
  );
}

export function AnalysePanel({ app }: Props) {
  const { explanation } = app.activities.analyse;
  return (
    <>
      <Search app={app} />
      <Editor app={app} />
      <section class="card" aria-label={app.words.onTheBoard}>
        <h2>{app.words.onTheBoard}</h2>
        <div class="findings">{explanation && <Findings app={app} explanation={explanation} />}</div>
      </section>
    </>
  );
}
